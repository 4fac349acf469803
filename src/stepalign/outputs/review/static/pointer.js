// The mouse, pen or finger on the timeline.
"use strict";

const GRIP_PX = 6;
const DRAG_PX = 4;

/** `begin(event)` gives what to do on a drag's moves, at its end, and on a click that did not move. */
function onDrag(timeline, canvas, begin) {
  canvas?.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const { move, end, click = move } = begin(down);
    const listening = new AbortController();
    const listen = (type, handler) => canvas.addEventListener(type, handler, { signal: listening.signal });
    canvas.setPointerCapture(down.pointerId);
    listen("pointermove", (event) => {
      timeline.dragging ||= Math.abs(event.clientX - down.clientX) >= DRAG_PX;
      if (timeline.dragging) move(event);
    });
    listen("lostpointercapture", () => {
      listening.abort();
      if (timeline.dragging) end?.();
      else click(down);
      timeline.dragging = false;
    });
  });
}

function listenToPointer(timeline, editor) {
  const { page, labels, player, canvases } = timeline;
  const seek = (event) => player.seek(timeline.timeOf(event));

  /** The edge under the pointer. Of two spans that touch, it belongs to the one that the pointer is in. */
  function gripAt(event) {
    const time = timeline.timeOf(event);
    const next = firstAfter(labels.spans, time);
    const grips = [labels.spans[next], labels.spans[next - 1]]
      .filter(Boolean)
      .flatMap((span) => ["start", "end"].map((edge) => ({ span, edge, away: Math.abs(span[edge] - time) })))
      .sort((a, b) => a.away - b.away);
    return grips.find(({ away }) => (away / timeline.length) * timeline.width <= GRIP_PX);
  }

  for (const id of ["ruler", "actions", "found", "differs"]) onDrag(timeline, canvases[id], () => ({ move: seek }));

  onDrag(timeline, canvases.overview, () => ({
    move: (event) => timeline.show((event.offsetX / timeline.width) * page.duration - timeline.length / 2),
  }));

  onDrag(timeline, canvases.labels, (down) => {
    const [before, grip, from, step] = [labels.spans, gripAt(down), timeline.timeOf(down), editor.step];
    const resize = (event) => {
      labels.preview(...edgeMoved(before, grip.span, grip.edge, timeline.timeOf(event), page.duration, event.altKey));
      player.seek(labels.selected[grip.edge]);
    };
    const paint = (event) => {
      const [start, end] = [from, timeline.timeOf(event)].sort((a, b) => a - b);
      const spans = end - start >= SHORTEST_S ? painted(before, start, end, step) : before;
      labels.preview(spans, spanAt(spans, start));
      seek(event);
    };
    return {
      move: grip ? resize : paint,
      end: () => labels.commit(labels.spans, labels.selected),
      click: () => {
        labels.select(spanAt(before, from));
        player.seek(from);
      },
    };
  });

  canvases.labels.addEventListener("pointermove", (event) => {
    if (!timeline.dragging) canvases.labels.style.cursor = gripAt(event) ? "ew-resize" : "";
  });

  canvases.found.addEventListener("dblclick", (event) => editor.accept(timeline.timeOf(event)));

  for (const [id, spans] of Object.entries({ found: () => page.found, labels: () => labels.spans })) {
    canvases[id].addEventListener("pointermove", (event) => {
      const span = spanAt(spans(), timeline.timeOf(event));
      canvases[id].title = span ? `${timeline.stepName(span.step)}\n${clock(span.start)} to ${clock(span.end)}` : "";
    });
  }

  const onWheel = (event) => {
    event.preventDefault();
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
      timeline.show(timeline.start + (sideways / timeline.width) * timeline.length);
    } else timeline.zoom(Math.exp(-event.deltaY / 300), timeline.timeOf(event));
  };
  timeline.element.addEventListener("wheel", onWheel, { passive: false });
}
