"""Action segments as runs of frames, and their overlap."""

from collections.abc import Iterable

import numpy as np

from stepalign.core.spans import Span

TOUCHING_S = 1e-6


def action_runs(actions: Iterable[Span]) -> list[Span]:
    """The paper's true segments: unbroken stretches of action, so labels that touch or overlap are joined."""
    runs: list[Span] = []
    for action in sorted(actions):
        if runs and action.start_s <= runs[-1].end_s + TOUCHING_S:
            runs[-1] = Span(runs[-1].start_s, max(runs[-1].end_s, action.end_s))
        else:
            runs.append(Span(action.start_s, action.end_s))
    return runs


def likely_runs(probability: np.ndarray, times_s: np.ndarray, duration_s: float, min_frames: int) -> list[Span]:
    """The runs of at least `min_frames` frames that are more likely action than not."""
    edges_s = np.append(times_s, duration_s).tolist()
    changes = np.flatnonzero(np.diff(probability > 0.5, prepend=False, append=False))
    return [
        Span(edges_s[first], edges_s[stop], confidence=float(probability[first:stop].mean()))
        for first, stop in changes.reshape(-1, 2)
        if stop - first >= min_frames
    ]


def bounds(spans: Iterable[Span]) -> np.ndarray:
    """An (n, 2) array of starts and ends."""
    return np.array([(span.start_s, span.end_s) for span in spans]).reshape(-1, 2)


def iou(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Intersection over union of each of `some` bounds with each of the `others`."""
    shared = np.minimum(some[:, None, 1], others[:, 1]) - np.maximum(some[:, None, 0], others[:, 0])
    covered = np.maximum(some[:, None, 1], others[:, 1]) - np.minimum(some[:, None, 0], others[:, 0])
    return np.maximum(shared, 0) / np.maximum(covered, 1e-12)


def suppress(candidates: np.ndarray, confidence: np.ndarray, max_iou: float) -> list[Span]:
    """Greedy non-maximum suppression; the survivors in order of time."""
    left = np.argsort(-confidence, kind="stable")
    left = left[candidates[left, 1] > candidates[left, 0]]
    kept = []
    while len(left):
        best, left = left[0], left[1:]
        start_s, end_s = candidates[best].tolist()
        kept.append(Span(start_s, end_s, confidence=float(confidence[best])))
        left = left[iou(candidates[[best]], candidates[left])[0] <= max_iou]
    return sorted(kept)
