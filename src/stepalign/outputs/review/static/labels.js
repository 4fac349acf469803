// The labels being edited: their history, the draft that survives a reload, and the file that is saved.
"use strict";

const UNDO_DEPTH = 200;

const same = (spans, others) =>
  spans.length === others?.length &&
  spans.every((span, index) => ["start", "end", "step"].every((field) => span[field] === others[index][field]));

class Labels extends EventTarget {
  constructor(page) {
    super();
    this.page = page;
    this.original = page.labels ?? page.found.map(({ start, end, step }) => ({ start, end, step }));
    this.storageKey = `stepalign:${location.pathname}`;
    this.load();
    addEventListener("storage", (event) => event.key === this.storageKey && this.load()); // the page in another tab
  }

  get edited() {
    return !same(this.committed, this.original);
  }

  get saved() {
    return same(this.committed, this.lastSaved);
  }

  select(span) {
    this.preview(this.spans, span);
  }

  /** Show a state without recording it, as during a drag. */
  preview(spans, selected) {
    [this.spans, this.selected] = [spans, selected];
    this.dispatchEvent(new Event("change"));
  }

  commit(spans, selected = null) {
    if (!same(spans, this.committed)) {
      this.past = [...this.past.slice(1 - UNDO_DEPTH), this.committed];
      this.future = [];
    }
    this.settle(spans, selected);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.committed);
    this.settle(from.pop(), null);
  }

  settle(spans, selected) {
    [this.committed, this.spans] = [spans, spans];
    this.store();
    this.select(selected);
  }

  /** The labels file. Verbs and objects are not edited, and come ready as CSV cells. */
  csv() {
    const spans = this.spans.length ? this.spans : [{ start: 0, end: this.page.duration, step: BACKGROUND }];
    const actions = new Set(this.page.labelledActions);
    const byTimes = new Map([...actions].map((action) => [`${action.start},${action.end}`, action]));
    const rows = spans.map((span) => {
      const action = byTimes.get(`${span.start},${span.end}`);
      actions.delete(action);
      return { ...span, ...action };
    });
    const withActions = byTimes.size > 0;
    const lines = [...rows, ...actions]
      .sort((a, b) => a.start - b.start)
      .map(({ start, end, step = "", cells = "," }) => `${start},${end},${step}${withActions ? `,${cells}` : ""}`);
    return [`start_s,end_s,step${withActions ? ",verb,objects" : ""}`, ...lines, ""].join("\n");
  }

  save() {
    this.lastSaved = this.spans;
    const url = URL.createObjectURL(new Blob([this.csv()], { type: "text/csv;charset=utf-8" }));
    Object.assign(document.createElement("a"), { href: url, download: this.page.fileName }).click();
    this.settle(this.spans, this.selected);
  }

  store() {
    const { steps, basis } = this.page;
    try {
      if (!this.edited) localStorage.removeItem(this.storageKey);
      else
        localStorage.setItem(this.storageKey, JSON.stringify({ spans: this.spans, saved: this.saved, steps, basis }));
      this.storageFailed = false;
    } catch {
      this.storageFailed = true; // switched off, or full
    }
  }

  load() {
    let draft = null;
    try {
      draft = JSON.parse(localStorage.getItem(this.storageKey));
    } catch {
      this.storageFailed = true;
    }
    // Once saved edits have been followed by a new labels file, that file is the newer word.
    if (draft?.saved && this.page.labels && draft.basis !== this.page.basis) draft = null;
    this.committed = draft ? this.carriedOver(draft) : this.original;
    this.lastSaved = draft?.saved ? draft.spans : null;
    this.outdated = Boolean(draft) && (draft.basis !== this.page.basis || `${draft.steps}` !== `${this.page.steps}`);
    [this.past, this.future] = [draft ? [this.original] : [], []];
    this.preview(this.committed, null);
  }

  /** A draft's spans under today's recipe: a step is known by its text, or by its place if it was only reworded. */
  carriedOver(draft) {
    const { steps, duration } = this.page;
    const renumbered = (step) => {
      const [then, now] = [draft.steps[step - 1], steps[step - 1]];
      if (step <= BACKGROUND || then === now) return step;
      if (steps.includes(then)) return steps.indexOf(then) + 1;
      return steps.length === draft.steps.length && !draft.steps.includes(now) ? step : UNSCORED;
    };
    return inOrder(draft.spans.map((span) => ({ ...cropped(span, 0, duration), step: renumbered(span.step) })));
  }
}
