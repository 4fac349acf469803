"""From features and root verbs to steps. The alignment reads no labels; only the choice of its priors does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import product
from typing import Any, Protocol

import numpy as np

from stepalign.config.paper_networks import Bojanowski
from stepalign.core import progress
from stepalign.core.errors import InputError
from stepalign.core.pca import principal_axes
from stepalign.core.spans import Span
from stepalign.core.vectors import unit
from stepalign.outputs.scores.measures import score
from stepalign.paper.bojanowski.solver import Priors, Programme
from stepalign.paper.scaling import PCA_ROWS, evenly, mean_and_spread

INTERVALS_AT_ONCE = 512


class Features(Protocol):
    @property
    def duration_s(self) -> float: ...
    def pooled(self, edges_s: np.ndarray) -> np.ndarray: ...


def sentences(root_verbs: Sequence[Sequence[str]], vocabulary: Sequence[str]) -> np.ndarray:
    """A bag of verbs for each step, with an empty sentence for background before, between and after them."""
    bags = np.zeros((2 * len(root_verbs) + 1, len(vocabulary)))
    bags[1::2] = [[verb in verbs for verb in vocabulary] for verbs in root_verbs]
    return unit(bags)


def align(
    videos: Mapping[str, Features],
    root_verbs: Mapping[str, Sequence[Sequence[str]]],
    training_labels: Mapping[str, Sequence[Span]],
    settings: Bojanowski,
) -> tuple[dict[str, Any], dict[str, list[Span]]]:
    """Align all videos together under each choice of priors and rounding; return the one with the best F1."""
    if not any(span.step > 0 for spans in training_labels.values() for span in spans):
        raise InputError("none of the fold's training videos has a labelled step to choose the priors by")
    vocabulary = sorted({verb for steps in root_verbs.values() for verbs in steps for verb in verbs})
    if not vocabulary:
        raise InputError("no verb was found in any step, and Bojanowski's method reads nothing else")
    texts = [sentences(root_verbs[name], vocabulary) for name in videos]
    edges_s = [
        np.linspace(0, video.duration_s, max(round(video.duration_s / settings.interval_s), len(text)) + 1)
        for video, text in zip(videos.values(), texts, strict=True)
    ]
    programme = Programme(_reduced(list(videos.values()), edges_s, settings), texts)

    grid = list(product(settings.ridges, settings.duration_weights, settings.path_weights, [settings.band]))
    results = []
    for done, priors in enumerate(Priors(*values) for values in grid):
        progress.report(done, len(grid))
        for rounding, paths in programme.solve(priors, settings.iterations).items():
            steps = dict(zip(videos, map(_steps, paths, edges_s), strict=True))
            results.append((asdict(priors) | {"rounding": rounding}, steps))
    return max(results, key=lambda result: score(training_labels, result[1]).f1)


def _reduced(videos: Sequence[Features], edges_s: Sequence[np.ndarray], settings: Bojanowski) -> list[np.ndarray]:
    """Each interval's features: standardised, reduced by PCA, and of unit total variance. The stores are read twice."""
    pairs, total = list(zip(videos, edges_s, strict=True)), sum(map(len, edges_s))
    sample = np.concatenate(
        [
            block[evenly(len(block), -(-PCA_ROWS * len(block) // total))]
            for video, edges in pairs
            for block in _pooled(video, edges)
        ]
    )
    mean, spread = mean_and_spread([sample])
    sample /= spread
    axes = principal_axes(sample, settings.components, settings.seed)
    axes /= spread[:, None] * max(float(np.sqrt((sample @ axes).var(0).sum())), 1e-6)
    return [np.concatenate([(block - mean) @ axes for block in _pooled(video, edges)]) for video, edges in pairs]


def _pooled(video: Features, edges_s: np.ndarray) -> Iterable[np.ndarray]:
    for first in range(0, len(edges_s) - 1, INTERVALS_AT_ONCE):
        yield video.pooled(edges_s[first : first + INTERVALS_AT_ONCE + 1])


def _steps(path: np.ndarray, edges_s: np.ndarray) -> list[Span]:
    starts_s = edges_s[np.searchsorted(path, np.arange(1, path[-1] + 1))].reshape(-1, 2).tolist()
    return [Span(start_s, end_s, step) for step, (start_s, end_s) in enumerate(starts_s, 1)]
