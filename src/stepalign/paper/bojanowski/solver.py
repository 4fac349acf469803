"""The relaxed quadratic programme, solved by Frank-Wolfe.

Each video has an assignment Y (sentences, intervals) that stays or advances by one sentence from one
interval to the next. The cost is the error of the best ridge regression, shared by all videos, from an
interval's features to its sentence's words, plus priors on durations and on staying near the diagonal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

GAP = 1e-5


@dataclass(frozen=True)
class Priors:
    ridge: float
    duration_weight: float
    path_weight: float
    band: float
    """The half-width, as a share of the video, of the diagonal band outside which `path_weight` is paid."""


def cheapest_path(cost: np.ndarray) -> np.ndarray:
    """The sentence of each interval on the stay-or-advance path from corner to corner with the least cost."""
    sentences, intervals = cost.shape
    running = np.cumsum(cost, axis=1, dtype=np.float64)
    # handover[j, i]: the cost of a path whose last interval before sentence j is i, less j's running cost to there
    handover = np.empty_like(running)
    total = running[0]
    for sentence in range(1, sentences):
        handover[sentence] = total - running[sentence]
        total = running[sentence] + np.append(np.inf, np.minimum.accumulate(handover[sentence, :-1]))
    path, last = np.zeros(intervals, int), intervals - 1
    for sentence in range(sentences - 1, 0, -1):
        before = int(handover[sentence, :last].argmin())
        path[before + 1 : last + 1], last = sentence, before
    return path


class Programme:
    """Videos, as (intervals, features), with their sentences, as (sentences, words)."""

    def __init__(self, videos: Sequence[np.ndarray], texts: Sequence[np.ndarray]) -> None:
        self.texts = texts
        self.cuts = np.cumsum([len(video) for video in videos])[:-1]
        self.shapes = [(len(text), len(video)) for text, video in zip(texts, videos, strict=True)]
        features = np.concatenate(videos)
        features -= features.mean(0)
        self.count = len(features)
        # Uncorrelated features make the regression a division, whatever the ridge.
        variances, axes = np.linalg.eigh(features.T @ features / self.count)
        self.features, self.variances = features @ axes, variances.clip(0)

    def _words_and_prediction(self, assignment: Sequence[np.ndarray], ridge: float) -> tuple[np.ndarray, np.ndarray]:
        """The words that the assignment gives each interval, and the regression's fit to them."""
        words = np.concatenate([y.T @ text for y, text in zip(assignment, self.texts, strict=True)])
        weights = self.features.T @ words.astype(self.features.dtype) / (self.count * (self.variances + ridge))[:, None]
        return words, self.features @ weights + words.mean(0)

    def curvature(self, assignment: Sequence[np.ndarray], priors: Priors) -> list[np.ndarray]:
        """The cost's Hessian times the assignment."""
        words, prediction = self._words_and_prediction(assignment, priors.ridge)
        residuals = np.split(words - prediction, self.cuts)
        return [
            (text @ residual.T + priors.duration_weight * len(y) * y.mean(1, keepdims=True)) / self.count
            for y, text, residual in zip(assignment, self.texts, residuals, strict=True)
        ]

    def path_prior(self, priors: Priors) -> list[np.ndarray]:
        """The cost's linear part. That of the duration prior is the same for every assignment, and is left out."""
        return [
            priors.path_weight / self.count * (abs(_middles(sentences)[:, None] - _middles(intervals)) > priors.band)
            for sentences, intervals in self.shapes
        ]

    def relax(self, priors: Priors, iterations: int) -> list[np.ndarray]:
        """The best mixture of paths, starting from equal slices."""
        assignment = [_one_hot((_middles(i) * j).astype(int), j) for j, i in self.shapes]
        gradient = [a + b for a, b in zip(self.curvature(assignment, priors), self.path_prior(priors), strict=True)]
        for _ in range(iterations):
            direction = [_one_hot(cheapest_path(g), len(g)) - y for g, y in zip(gradient, assignment, strict=True)]
            gap = -_dot(gradient, direction)
            if gap < GAP:
                break
            change = self.curvature(direction, priors)
            step = gap / max(_dot(change, direction), gap)  # the exact line search, at most 1
            for y, d, g, c in zip(assignment, direction, gradient, change, strict=True):
                y += step * d
                g += step * c
        return assignment

    def solve(self, priors: Priors, iterations: int) -> dict[str, list[np.ndarray]]:
        """Each video's sentence for each interval, under each way of rounding the relaxed solution to a path."""
        assignment = self.relax(priors, iterations)
        words, prediction = self._words_and_prediction(assignment, priors.ridge)

        def agreement(target: np.ndarray) -> list[np.ndarray]:
            return [text @ part.T for text, part in zip(self.texts, np.split(target, self.cuts), strict=True)]

        def closeness(target: np.ndarray) -> list[np.ndarray]:
            pairs = zip(agreement(target), self.texts, strict=True)
            return [agreed - np.square(text).sum(1, keepdims=True) / 2 for agreed, text in pairs]

        gains = {
            "assignment": assignment,
            "words": closeness(words),
            "prediction": closeness(prediction),
            # Not in the original. A mixture of paths shrinks the prediction towards its mean, which is nearest to the
            # empty sentence, so the three above can give background nearly everything. This one ignores the scale.
            "centred_prediction": agreement(prediction - prediction.mean(0)),
        }
        return {rounding: [cheapest_path(-gain) for gain in by_video] for rounding, by_video in gains.items()}


def _middles(count: int) -> np.ndarray:
    return (np.arange(count) + 0.5) / count


def _one_hot(path: np.ndarray, sentences: int) -> np.ndarray:
    return (path == np.arange(sentences)[:, None]).astype(float)


def _dot(some: Sequence[np.ndarray], others: Sequence[np.ndarray]) -> float:
    return float(sum(np.vdot(a, b) for a, b in zip(some, others, strict=True)))
