// Puts a video's page together: the step list, the buttons and the keys.
"use strict";

const page = JSON.parse(byId("data").textContent);
const labels = new Labels(page);
const player = new Player(byId("video"), page);
const timeline = new Timeline(byId("timeline"), page, labels, player);
const editor = new Editor(page, labels, player);
const stepButtons = [...document.querySelectorAll("#steps button")];
let shown = {};

/** Go to a step: to its next span if it is playing already, and to its labels if it was not seen. */
function jumpTo(step) {
  const ofStep = (spans) => spans.filter((span) => span.step === step);
  const spans = ofStep(page.found).length ? ofStep(page.found) : ofStep(labels.spans);
  const span = spans[(spans.indexOf(spanAt(spans, player.time)) + 1) % spans.length];
  labels.select(null);
  editor.relabel(step);
  if (span) player.seek(span.start);
}

function jumpAlong(direction) {
  const { time } = player;
  const span =
    direction > 0
      ? page.found.find(({ start }) => start > time)
      : page.found.findLast(({ start }) => start < time - 0.5);
  player.seek(span?.start ?? (direction > 0 ? time : 0));
}

function showTime() {
  byId("time").textContent = clock(player.time);
  document.body.classList.toggle("playing", player.playing);
  const now = { step: spanAt(page.found, player.time)?.step, action: spanAt(page.actions, player.time) };
  if (now.action !== shown.action) byId("action").textContent = now.action?.name ?? "";
  if (now.step !== shown.step) {
    stepButtons[shown.step - 1]?.removeAttribute("aria-current");
    const button = stepButtons[now.step - 1];
    button?.setAttribute("aria-current", "step");
    if (button) scrollListTo(button);
    byId("now").hidden = !button;
    const parts = button?.querySelectorAll(".chip, .text, .unsure") ?? [];
    byId("now").replaceChildren(...[...parts].map((part) => part.cloneNode(true)));
    byId("now").style.setProperty("--step", timeline.stepColour(now.step));
  }
  shown = now;
}

/** Unlike scrollIntoView, this never moves the page itself. */
function scrollListTo(button) {
  const [list, item] = [byId("steps"), button].map((element) => element.getBoundingClientRect());
  if (item.top < list.top || item.bottom > list.bottom)
    byId("steps").scrollTop += item.top - list.top - list.height / 4;
}

function showSource() {
  byId("video").hidden = !player.source;
  byId("no-video").hidden = Boolean(player.source);
  byId("source-note").textContent = player.source?.note ?? "";
}

const commands = {
  play: () => player.toggle(),
  back: (event) => player.seek(player.time - (event.shiftKey ? 10 : 1)),
  forward: (event) => player.seek(player.time + (event.shiftKey ? 10 : 1)),
  previous: () => jumpAlong(-1),
  next: () => jumpAlong(1),
  mute: () => document.body.classList.toggle("silent", (player.video.muted = !player.video.muted)),
  zoomIn: () => timeline.zoom(2),
  zoomOut: () => timeline.zoom(0.5),
  fit: () => timeline.show(0, page.duration),
  add: () => editor.add(),
  split: () => editor.split(),
  remove: () => editor.remove(),
  undo: () => labels.undo(),
  redo: () => labels.redo(),
  reset: () => labels.commit(labels.original),
  save: () => labels.save(),
  help: () => byId("help").showModal(),
};

const keys = {
  " ": commands.play,
  arrowleft: commands.back,
  arrowright: commands.forward,
  ",": () => player.seek(player.time - page.frame),
  ".": () => player.seek(player.time + page.frame),
  arrowup: commands.previous,
  arrowdown: commands.next,
  home: () => player.seek(0),
  end: () => player.seek(page.duration),
  m: commands.mute,
  "+": commands.zoomIn,
  "=": commands.zoomIn,
  "-": commands.zoomOut,
  f: commands.fit,
  n: () => editor.walk(1),
  p: () => editor.walk(-1),
  escape: () => labels.select(null),
  i: () => editor.moveEdge("start"),
  o: () => editor.moveEdge("end"),
  a: commands.add,
  c: () => editor.accept(),
  s: commands.split,
  delete: commands.remove,
  backspace: commands.remove,
  "ctrl+z": (event) => (event.shiftKey ? labels.redo() : labels.undo()),
  "ctrl+y": commands.redo,
  "ctrl+s": () => {
    if (document.activeElement.matches("input")) document.activeElement.blur(); // takes in a half-typed time
    labels.save();
  },
  "?": commands.help,
};
for (const digit of "0123456789") keys[digit] = (event) => editor.typeDigit(digit, event.timeStamp);

let pointerInUse = false;
addEventListener("pointerdown", () => (pointerInUse = true));
addEventListener("keydown", () => (pointerInUse = false));
// A control used with the mouse gives the focus back, so that the keys go on working.
addEventListener("click", ({ target }) => pointerInUse && target.closest("button")?.blur());
addEventListener("change", ({ target }) => pointerInUse && target.matches("select") && target.blur());

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  const inField = event.target.matches("input, select");
  if (inField && key === "escape") return event.target.blur();
  const taken = inField ? key !== "ctrl+s" : key === " " && event.target.matches("button");
  if (taken || event.altKey || byId("help").open || timeline.dragging || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  keys[key](event);
});

for (const button of document.querySelectorAll("[data-do]"))
  button.addEventListener("click", commands[button.dataset.do]);
stepButtons.forEach((button, index) => button.addEventListener("click", () => jumpTo(index + 1)));
byId("video").addEventListener("click", commands.play);
byId("rate").addEventListener("change", ({ target }) => player.setRate(Number(target.value)));
player.addEventListener("time", showTime);
player.addEventListener("source", showSource);
listenToPointer(timeline, editor);

const seekToFragment = () => player.seek(Number(location.hash.match(/^#t=(\d+(\.\d+)?)$/)?.[1] ?? 0));
addEventListener("hashchange", seekToFragment);
byId("duration").textContent = clock(page.duration);
showSource();
seekToFragment();
