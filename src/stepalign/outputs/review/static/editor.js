// The bar under the timeline, and the edits that its buttons and the keys share.
"use strict";

const NEW_SPAN_S = 2;
const NEXT_DIGIT_MS = 700;

const byId = (id) => document.getElementById(id);

class Editor {
  constructor(page, labels, player) {
    Object.assign(this, { page, labels, player, typed: { digits: "", at: -Infinity } });
    this.menu = byId("label-step");
    this.menu.addEventListener("change", () => this.relabel(this.step));
    for (const edge of ["start", "end"]) {
      byId(`label-${edge}`).addEventListener("change", ({ target }) => this.moveEdge(edge, target.valueAsNumber));
    }
    labels.addEventListener("change", () => this.show());
    addEventListener("beforeunload", (event) => {
      if (labels.storageFailed && labels.edited && !labels.saved) event.preventDefault();
    });
    this.show();
  }

  /** The selected span's step, which new spans get too. */
  get step() {
    return Number(this.menu.value);
  }

  show() {
    const { selected, edited, saved, past, future, storageFailed, outdated } = this.labels;
    if (selected) this.menu.value = selected.step;
    for (const edge of ["start", "end"]) {
      Object.assign(byId(`label-${edge}`), { value: selected?.[edge] ?? "", disabled: !selected });
    }
    const enabled = { remove: selected, undo: past.length, redo: future.length, reset: edited };
    for (const [name, on] of Object.entries(enabled)) document.querySelector(`[data-do=${name}]`).disabled = !on;

    let status = this.page.labels ? "Labels as in the sheet" : "No labels yet: these start as a copy of the result";
    if (saved) status = `Downloaded ${this.page.fileName}. Name it in your sheet's labels column.`;
    else if (edited && storageFailed) status = "Unsaved edits. This browser will not keep them: save before you leave.";
    else if (edited && outdated) status = "Unsaved edits from before the last run. Check that they still fit.";
    else if (edited) status = "Unsaved edits, kept in this browser";
    Object.assign(byId("status"), { textContent: status, className: edited && !saved ? "unsaved" : "" });
  }

  commit(spans, selectedTime) {
    this.labels.commit(spans, spanAt(spans, selectedTime));
  }

  relabel(step) {
    const { spans, selected } = this.labels;
    this.menu.value = step;
    if (selected) this.commit(painted(spans, selected.start, selected.end, step), selected.start);
  }

  /** Digits typed in quick succession make one number. */
  typeDigit(digit, at) {
    const joined = (at - this.typed.at < NEXT_DIGIT_MS ? this.typed.digits : "") + digit;
    const digits = [joined, digit].find((number) => Number(number) <= this.page.steps.length);
    if (digits === undefined) return;
    this.typed = { digits, at };
    this.relabel(Number(digits));
  }

  moveEdge(edge, time = this.player.time) {
    const { spans, selected } = this.labels;
    if (!selected || Number.isNaN(time)) return this.show();
    this.labels.commit(...edgeMoved(spans, selected, edge, time, this.page.duration, false));
  }

  add() {
    const start = toMs(clamp(this.player.time, 0, this.page.duration - SHORTEST_S));
    const next = this.labels.spans.find((span) => span.start >= start + SHORTEST_S);
    const end = toMs(Math.min(start + NEW_SPAN_S, next?.start ?? Infinity, this.page.duration));
    this.commit(painted(this.labels.spans, start, end, this.step), start);
  }

  /** Copy the result's span at a time into the labels. */
  accept(time = this.player.time) {
    const span = spanAt(this.page.found, time);
    if (span) this.commit(painted(this.labels.spans, span.start, span.end, span.step), time);
  }

  split() {
    const time = toMs(this.player.time);
    this.commit(split(this.labels.spans, time), time);
  }

  remove() {
    this.labels.commit(removed(this.labels.spans, this.labels.selected));
  }

  /** Select the next span (1) or the previous one (-1), counting from the playhead if none is selected. */
  walk(direction) {
    const { spans, selected } = this.labels;
    const ahead = firstAfter(spans, this.player.time);
    const span = spans[selected ? spans.indexOf(selected) + direction : ahead + Math.min(direction, 0)];
    if (!span) return;
    this.labels.select(span);
    this.player.seek(span.start);
    this.typed.at = -Infinity;
  }
}
