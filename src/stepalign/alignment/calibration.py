"""From the decoder's posterior, which is too sure, to probabilities that hold on labelled recordings."""

from dataclasses import dataclass

import numpy as np

from stepalign.alignment.belief import Belief
from stepalign.evidence.table import ACTIONS, FRAMES, NEUTRAL_PROMINENCE, Evidence

CERTAINTY = 0.999
SCORE_RANGE = (-5, 2)
"""A table's score says no more about a step beyond these."""
RELATED_FROM, RELATED_SLOPE = 2.0, 4.0
"""The relevance at which a recording shows the recipe's task as likely as not, and the log-odds for each unit."""


@dataclass(frozen=True)
class Calibration:
    """The weights of two logistic regressions, each with its intercept last."""

    span: tuple[float, ...]
    step: tuple[float, ...]

    def confidence(self, belief: Belief, step: int, run: np.ndarray) -> float:
        """The share of these segments that is expected to belong to the step."""
        return related(belief.evidence) * float(sigmoid(span_features(belief, step, run) @ self.span))

    def presence(self, belief: Belief) -> np.ndarray:
        """The probability that each step was done."""
        return related(belief.evidence) * sigmoid(step_features(belief) @ self.step)


CALIBRATIONS = {
    FRAMES: Calibration(span=(0.67, -0.9), step=(0.17, 1.03, 0.54, -0.69)),
    ACTIONS: Calibration(span=(0.38, -0.53), step=(0.31, 0.13, 0.24, 0.3)),
}
"""benchmarks/accuracy/calibration.py fits them."""


def calibration_for(evidence: Evidence) -> Calibration:
    return CALIBRATIONS.get(evidence.source, Calibration(span=(1, 0), step=CALIBRATIONS[ACTIONS].step))


def related(evidence: Evidence) -> float:
    """The probability that the recording shows the recipe's task at all, which the posterior takes for granted."""
    return 1 if evidence.relevance is None else float(sigmoid(RELATED_SLOPE * (evidence.relevance - RELATED_FROM)))


def span_features(belief: Belief, step: int, run: np.ndarray) -> np.ndarray:
    return np.array([logit(belief.posterior[run, step].mean()), 1])


def step_features(belief: Belief) -> np.ndarray:
    """A step's highest posterior, its time beside the expected, and, since order alone raises both, its own match."""
    evidence, peaks = belief.evidence, belief.posterior[:, 1:].max(axis=0)
    if evidence.source == FRAMES:
        support = np.full(len(peaks), NEUTRAL_PROMINENCE) if evidence.prominence is None else evidence.prominence
    else:
        support = evidence.scores.max(axis=0).clip(*SCORE_RANGE)
    time = np.log(evidence.seconds @ belief.posterior[:, 1:] / evidence.step_s + 0.01)
    return np.column_stack([logit(peaks), time, support, np.ones(len(peaks))])


def logit(probability: np.ndarray) -> np.ndarray:
    probability = np.clip(probability, 1 - CERTAINTY, CERTAINTY)
    return np.log(probability / (1 - probability))


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2
