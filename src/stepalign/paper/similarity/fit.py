"""Choosing the weights and the threshold: the point of a grid with the best mean F1 on labelled videos."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from stepalign.config.paper import Similarity
from stepalign.core.spans import Span, owners, steps_at
from stepalign.outputs.scores.f1 import precision_recall_f1
from stepalign.paper.similarity.assign import best_steps, scores_of
from stepalign.paper.similarity.terms import Terms

TIME_SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
ACTION_SHARES = (0.1, 0.2, 0.4)  # of what time leaves
SECONDARIES = (0.5, 0.8, 1.0)
THRESHOLDS = np.arange(0, 100, 2) / 100


@dataclass(frozen=True)
class Example:
    terms: Terms
    overlap_s: np.ndarray
    """(segments, 1 + steps): the time that each segment spends on true background and on each true step."""
    wanted_s: float
    """All the time that truly belongs to a step."""

    @classmethod
    def of(cls, terms: Terms, truth: list[Span]) -> "Example":
        edges = np.unique([edge for span in (*truth, *terms.spans) for edge in (span.start_s, span.end_s)])
        steps, rows, seconds = steps_at(truth, edges[:-1]), owners(terms.spans, edges[:-1]), np.diff(edges)
        overlap_s = np.zeros((len(terms.spans), len(terms.steps) + 1))
        counted = (rows >= 0) & (steps >= 0)
        np.add.at(overlap_s, (rows[counted], steps[counted]), seconds[counted])
        return cls(terms, overlap_s, float(seconds[steps > 0].sum()))

    def f1_by_threshold(self, weights: Similarity) -> np.ndarray:
        scores, steps = scores_of(self.terms, weights), self.terms.steps
        if any(step.after for step in steps):
            chosen = np.array([best_steps(scores, steps, threshold) for threshold in THRESHOLDS])
        else:  # The threshold then changes no choice between steps
            chosen = (scores.argmax(axis=1) + 1) * (scores.max(axis=1) >= THRESHOLDS[:, None])
        correct_s = (self.overlap_s[np.arange(len(scores)), chosen] * (chosen > 0)).sum(axis=1)
        return precision_recall_f1(correct_s, (chosen > 0) @ self.overlap_s.sum(axis=1), self.wanted_s)[2]


def grid(start: Similarity) -> Iterator[Similarity]:
    """A term that `start` gives no weight gets none, which is how the ablations are fitted."""
    has_words = start.objects + start.action > 0
    times = TIME_SHARES if has_words and start.time else (0 if has_words else 1,)
    for time, action, secondary in product(times, *((ACTION_SHARES, SECONDARIES) if has_words else ((0,), (1,)))):
        shares = {"objects": (1 - time) * (1 - action), "action": (1 - time) * action, "time": time}
        yield start.model_copy(
            update={name: round(share, 4) for name, share in shares.items()} | {"secondary": secondary}
        )


def fit_weights(groups: Sequence[Sequence[Example]], start: Similarity) -> Similarity:
    """Each group of videos, such as a data set, counts the same. With no labelled step, `start` stands."""
    groups = [kept for group in groups if (kept := [example for example in group if example.wanted_s])]
    if not groups:
        return start
    candidates = list(grid(start))
    f1 = np.array(
        [
            sum(np.mean([example.f1_by_threshold(weights) for example in group], axis=0) for group in groups)
            for weights in candidates
        ]
    )
    best = int(f1.max(axis=1).argmax())
    # Of equally good thresholds the middle one leaves the most room on new videos.
    equally_good = THRESHOLDS[f1[best] >= f1[best].max() - 1e-12]
    return candidates[best].model_copy(update={"threshold": float(equally_good[len(equally_good) // 2])})
