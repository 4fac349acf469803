"""How good the steps' text proved to be on the labelled recordings.

A lab's steps may mean nothing to the text models. Their confident mistakes must then not outweigh the labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stepalign.core.spans import UNSCORED, Span, steps_at
from stepalign.evidence.table import FRAMES, NEUTRAL_PROMINENCE, Evidence

GOOD_AUC = 0.75
LEAST_SKILL = 0.1


@dataclass(frozen=True)
class TextRating:
    skill: float = 1.0
    """1 where each step's score tells its moments from the others with GOOD_AUC, falling towards 0 at chance."""
    lift: float = 0.0
    """How far the true step's usual score fell short of background's. Only tables use it."""
    shortfall: float | None = None
    """How far the recipe's relevance fell short of neutral in the labelled recordings. None in format 1."""

    def apply(self, scores: np.ndarray, source: str) -> np.ndarray:
        return self.skill * (scores if source == FRAMES else scores + self.lift)

    def discount(self, evidence: Evidence) -> Evidence:
        """A text that failed on the labelled recordings neither rules out a new one nor says when it is idle."""
        owed = (1 - self.skill) * NEUTRAL_PROMINENCE if self.shortfall is None else self.shortfall
        activity = None if evidence.activity is None else evidence.activity**self.skill
        return replace(evidence.more_prominent(owed), activity=activity)


def rate_text(recordings: Sequence[tuple[Evidence, list[Span]]]) -> TextRating:
    """From each recording's zero-shot evidence and labels."""
    from scipy.stats import mannwhitneyu  # slow to import, and not needed to apply a model

    pairs = [(each.scores, steps_at(labels, (each.start_s + each.end_s) / 2)) for each, labels in recordings]
    if not any((steps > 0).any() for _, steps in pairs):
        return TextRating()
    scores, steps = (np.concatenate(part) for part in zip(*pairs, strict=True))
    scores, steps = scores[steps != UNSCORED], steps[steps != UNSCORED]
    won, compared = 0.0, 0
    for step in np.unique(steps[steps > 0]):
        own, others = scores[steps == step, step - 1], scores[steps != step, step - 1]
        if len(others):
            won += mannwhitneyu(own.astype(float), others.astype(float), method="asymptotic").statistic
            compared += len(own) * len(others)
    skill = np.clip((won / compared - 0.5) / (GOOD_AUC - 0.5), LEAST_SKILL, 1) if compared else 1
    usual = np.median(scores[steps > 0, steps[steps > 0] - 1])
    relevances = [float(each.relevance) for each, _ in recordings if each.relevance is not None]
    return TextRating(float(skill), float(max(-usual, 0)), NEUTRAL_PROMINENCE - min([NEUTRAL_PROMINENCE, *relevances]))
