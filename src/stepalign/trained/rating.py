"""How good the steps' text proved to be on the labelled recordings.

A lab's steps may mean nothing to the text models. Their confident mistakes must then not outweigh the labels.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from stepalign.common.spans import UNSCORED, Span, steps_at
from stepalign.evidence.table import Evidence

GOOD_AUC = 0.75
LEAST_SKILL = 0.1


@dataclass(frozen=True)
class TextRating:
    skill: float = 1.0
    """1 where each step's score tells its moments from the others with GOOD_AUC, falling towards 0 at chance."""
    lift: float = 0.0
    """How far the true step's usual score fell short of background's."""

    def apply(self, scores: np.ndarray) -> np.ndarray:
        return self.skill * (scores + self.lift)


def rate_text(recordings: Iterable[tuple[Evidence, list[Span]]]) -> TextRating:
    """From each recording's zero-shot evidence and labels."""
    pairs = [(each.scores, steps_at(labels, (each.start_s + each.end_s) / 2)) for each, labels in recordings]
    if not any((steps > 0).any() for _, steps in pairs):
        return TextRating()
    scores, steps = (np.concatenate(part) for part in zip(*pairs, strict=True))
    scores, steps = scores[steps != UNSCORED], steps[steps != UNSCORED]
    won, compared = 0.0, 0
    for step in np.unique(steps[steps > 0]):
        own, others = scores[steps == step, step - 1], np.sort(scores[steps != step, step - 1])
        won += (np.searchsorted(others, own).sum() + np.searchsorted(others, own, "right").sum()) / 2
        compared += len(own) * len(others)
    skill = np.clip((won / compared - 0.5) / (GOOD_AUC - 0.5), LEAST_SKILL, 1) if compared else 1
    usual = np.median(scores[steps > 0, steps[steps > 0] - 1])
    return TextRating(float(skill), float(max(-usual, 0)))
