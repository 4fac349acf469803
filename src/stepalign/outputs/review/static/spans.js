// Edits to a list of spans {start, end, step}, which is always sorted and free of overlaps.
// Each function returns a new list. These are classic scripts, since browsers load no modules from disk.
"use strict";

const BACKGROUND = 0;
const UNSCORED = -1;
const SHORTEST_S = 0.05;

const toMs = (seconds) => Math.round(seconds * 1000) / 1000;
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const inOrder = (spans) => spans.filter((span) => span.start < span.end).sort((a, b) => a.start - b.start);
const cropped = (span, start, end) => ({ ...span, start: Math.max(span.start, start), end: Math.min(span.end, end) });

/** The index of the first span that ends after the time. */
function firstAfter(spans, time) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const half = (low + high) >> 1;
    if (spans[half].end > time) high = half;
    else low = half + 1;
  }
  return low;
}

function spanAt(spans, time) {
  const span = spans[firstAfter(spans, time)];
  return span && span.start <= time ? span : null;
}

function cleared(spans, start, end) {
  const apart = (span) => span.end <= start || span.start >= end;
  return inOrder(
    spans.flatMap((span) => (apart(span) ? span : [cropped(span, 0, start), cropped(span, end, Infinity)])),
  );
}

const painted = (spans, start, end, step) => inOrder([...cleared(spans, start, end), { start, end, step }]);
const removed = (spans, span) => spans.filter((other) => other !== span);
const split = (spans, time) => cleared(spans, time, time);

/**
 * Move a span's "start" or "end", and return the list and the moved span.
 * It runs over its neighbours. One that touches the edge follows it back, unless `alone`.
 */
function edgeMoved(spans, span, edge, time, duration, alone) {
  const [low, high] = edge === "start" ? [0, span.end - SHORTEST_S] : [span.start + SHORTEST_S, duration];
  if (low > high) return [spans, span];

  const moved = { ...span, [edge]: toMs(clamp(time, low, high)) };
  const facing = edge === "start" ? "end" : "start";
  const follow = (other) => (!alone && other[facing] === span[edge] ? { ...other, [facing]: moved[edge] } : other);
  return [inOrder([...cleared(removed(spans, span).map(follow), moved.start, moved.end), moved]), moved];
}

/** The stretches where two lists name different steps. */
function disagreements(found, labels) {
  const stepAt = (spans, time) => spanAt(spans, time)?.step ?? BACKGROUND;
  const all = found.concat(labels);
  const edges = new Float64Array(all.map((span) => span.start).concat(all.map((span) => span.end))).sort();
  const stretches = [];
  for (let index = 1; index < edges.length; index++) {
    const [start, end] = [edges[index - 1], edges[index]];
    const labelled = start < end ? stepAt(labels, start) : UNSCORED;
    if (labelled !== UNSCORED && labelled !== stepAt(found, start)) stretches.push({ start, end });
  }
  return stretches;
}

/** 83.42 as 1:23.4 */
function clock(seconds, decimals = 1) {
  const scale = 10 ** decimals;
  const ticks = Math.round(seconds * scale);
  const minutes = Math.floor(ticks / (60 * scale));
  const rest = ((ticks % (60 * scale)) / scale).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}
