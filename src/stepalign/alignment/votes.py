"""Self-training for tables: a row leans to the steps that rows like it were given in the previous round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stepalign.evidence.table import Evidence

MAX_PROTOTYPES = 1024
"""Segments are compared through their nearest prototype, which keeps the work linear in their number."""


@dataclass(frozen=True)
class AdaptConstants:
    """benchmarks/accuracy/tune_tables.py fits them."""

    sharpness: float = 13.4
    """A vote counts exp(sharpness * (cosine - 1))."""
    step_trust: float = 1.07
    background_trust: float = 1.48
    prior_votes: float = 0.928
    """Votes, in observations, that go to all steps alike."""
    prior_share: float = 0.0847
    """The same, as a share of the votes that were cast."""
    score_replaced: float = 0.282
    """The part of a segment's own scores that plenty of votes replace."""
    bias: float = -0.742
    """What plenty of votes add to every step's score."""


class SimilarRows:
    """Which segments look alike, among recordings whose features have one source."""

    def __init__(self, recordings: Sequence[Evidence]) -> None:
        features = [each.features for each in recordings if each.features is not None]
        # Sorted by their bytes, so that neither the order nor the names of the recordings matter.
        distinct = sorted({row.tobytes() for rows in features for row in rows})
        chosen = np.linspace(0, len(distinct) - 1, min(len(distinct), MAX_PROTOTYPES)).astype(int)
        prototypes = np.array([np.frombuffer(distinct[index], features[0].dtype) for index in chosen], np.float32)
        self.cosines = prototypes @ prototypes.T
        # For each recording: the prototypes that it uses, and which of those is each segment's.
        self.used = [np.unique((rows @ prototypes.T).argmax(axis=1), return_inverse=True) for rows in features]

    def adapted_scores(
        self, recordings: Sequence[Evidence], posteriors: Sequence[np.ndarray], c: AdaptConstants
    ) -> list[np.ndarray]:
        likeness = np.exp(np.float32(c.sharpness) * (self.cosines - 1))
        cast = [
            posterior * each.weight[:, None] * repetition(each)
            for posterior, each in zip(posteriors, recordings, strict=True)
        ]
        total = np.zeros((len(likeness), cast[0].shape[1]), np.float32)
        for (prototypes, segments), own_votes in zip(self.used, cast, strict=True):
            total[prototypes] += tally(own_votes, segments)
        shares = (total.sum(axis=0) + 1) / (total.sum() + total.shape[1])
        heard = likeness @ total
        scores = []
        for each, (prototypes, segments), own_votes in zip(recordings, self.used, cast, strict=True):
            votes = np.maximum(heard[prototypes[segments]] - own_votes, 0)  # no row votes for itself
            count = votes.sum(axis=1, keepdims=True)
            prior = c.prior_votes + c.prior_share * count
            lift = np.log((votes / shares + prior) / (count + prior))
            leaning = c.step_trust * lift[:, 1:] - c.background_trust * lift[:, :1]
            scores.append(each.scores + leaning + count / (count + prior) * (c.bias - c.score_replaced * each.scores))
        return scores


def repetition(table: Evidence) -> float:
    """The part of the rows that must share a step. With one row a step, rows that look alike are other steps."""
    rows, steps = table.scores.shape
    return max(1 - steps / rows, 0)


def tally(votes: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.array([np.bincount(groups, column) for column in votes.T], np.float32).T
