"""Half-open stretches of time, in seconds from the first shown frame."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

CODE_VERSION = "spans 1"
BACKGROUND = 0
UNSCORED = -1


@dataclass(frozen=True, order=True)
class Span:
    """A label, an action segment or a result. Steps count from 1."""

    start_s: float
    end_s: float
    step: int = BACKGROUND
    verb: str = ""
    objects: tuple[str, ...] = ()
    confidence: float = 1.0

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s


def owners(spans: list[Span], times_s: np.ndarray) -> np.ndarray:
    """The index of the span that holds each of the sorted times, or -1. The later start wins, then the later end."""
    found = np.full(len(times_s), -1)
    for index in sorted(range(len(spans)), key=spans.__getitem__):
        first, last = np.searchsorted(times_s, [spans[index].start_s, spans[index].end_s])
        found[first:last] = index
    return found


def steps_at(spans: Iterable[Span], times_s: np.ndarray) -> np.ndarray:
    """The step at each of the sorted times."""
    spans = list(spans)
    return np.array([*(span.step for span in spans), BACKGROUND])[owners(spans, times_s)]


def flatten(spans: Iterable[Span]) -> list[Span]:
    """The parts of the spans that no later one covers, in order."""
    spans = list(spans)
    edges = sorted({edge for span in spans for edge in (span.start_s, span.end_s)})
    pieces: list[Span] = []
    previous = -1
    for (start_s, end_s), owner in zip(pairwise(edges), owners(spans, np.array(edges[:-1])), strict=True):
        if owner >= 0:
            pieces.append(
                replace(spans[owner], start_s=pieces.pop().start_s if owner == previous else start_s, end_s=end_s)
            )
        previous = owner
    return pieces


def within(spans: list[Span], start_s: float, end_s: float) -> list[Span]:
    """Cut to this stretch of time, and sorted."""
    cut = (replace(span, start_s=max(span.start_s, start_s), end_s=min(span.end_s, end_s)) for span in spans)
    return sorted(span for span in cut if span.duration_s > 0)
