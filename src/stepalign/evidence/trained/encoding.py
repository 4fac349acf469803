"""What the networks are given for a moment: its own features, those before and after it, and its place in time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from stepalign.core.pca import principal_axes
from stepalign.evidence.trained.moments import Moments
from stepalign.features.catalogue import PICTURES

COMPONENTS = 256
CUE_LENGTH = 0.25
"""Of each cue's vector, where the pictures' together have length 1."""
MAX_WORDS = 1000
CONTEXTS = {1.5: 1.0, 10: 2.0}
"""How many observations back and ahead each running mean reaches, and its gain."""
PLACES = 8


@dataclass(frozen=True)
class FrameEncoder:
    """Centres a video's features, scales the cues, and keeps the pictures' main components."""

    features: list[str]
    mean: np.ndarray
    projection: np.ndarray

    @classmethod
    def fit(cls, sample: dict[str, np.ndarray]) -> "FrameEncoder":
        features = list(sample)
        values = np.ma.masked_invalid(np.hstack(list(sample.values()), dtype=np.float32))
        mean = values.mean(axis=0).filled(0).astype(np.float32)
        widths = np.repeat([part.shape[1] for part in sample.values()], [part.shape[1] for part in sample.values()])
        is_picture = np.concatenate([np.full(part.shape[1], name in PICTURES) for name, part in sample.items()])
        spread = values.std(axis=0).filled(0)
        # The floor keeps a cue that hardly varied in training from swamping the rest when it does.
        gain = np.where(spread > 0, CUE_LENGTH / np.sqrt(widths) / np.maximum(spread, 0.05), 0)
        parts = [np.diag(gain)[:, ~is_picture]]
        if is_picture.any():
            components = main_components((values - mean).filled(0)[:, is_picture])
            parts.append(np.eye(len(mean), dtype=np.float32)[:, is_picture] @ components)
        return cls(features, mean, np.hstack(parts, dtype=np.float32))

    def __call__(self, moments: Moments) -> np.ndarray:
        values = np.hstack([moments.features[name] for name in self.features], dtype=np.float32)
        values -= self.mean
        return np.nan_to_num(values, copy=False) @ self.projection


def main_components(centred: np.ndarray) -> np.ndarray:
    """Turned at random, so that dropping any one input loses little, and scaled to give vectors of about length 1."""
    axes = principal_axes(centred, COMPONENTS)
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((axes.shape[1],) * 2))[0]
    return axes @ turn / max(np.sqrt(centred.var(axis=0).sum()), 1e-3)


@dataclass(frozen=True)
class WordEncoder:
    """Marks which of the known verbs and objects a segment has."""

    words: list[str]

    @classmethod
    def fit(cls, segments: Iterable[set[str]]) -> "WordEncoder":
        counts = Counter(word for words in segments for word in sorted(words))
        return cls([word for word, _ in counts.most_common(MAX_WORDS)])

    def __call__(self, moments: Moments) -> np.ndarray:
        column = {word: index for index, word in enumerate(self.words)}
        marks = np.zeros((len(moments.words), len(column)), np.float32)
        for row, words in zip(marks, moments.words, strict=True):
            row[[column[word] for word in words & column.keys()]] = len(words) ** -0.5
        return marks


def in_context(own: np.ndarray, moments: Moments) -> np.ndarray:
    parts = [own]
    for reach, gain in CONTEXTS.items():
        fading = np.exp(-moments.weight / reach).astype(np.float32)
        parts += [gain * running_mean(own, fading), gain * running_mean(own[::-1], fading[::-1])[::-1]]
    share = moments.middle_s / max(moments.end_s[-1], 1e-3)
    place = 0.5 * np.exp(-0.5 * (share[:, None] * (PLACES - 1) - np.arange(PLACES)) ** 2)
    length = 0.3 * np.log((moments.end_s - moments.start_s) / np.maximum(moments.weight, 1e-6) + 0.5)
    return np.column_stack([*parts, place.astype(np.float32), length.astype(np.float32), np.ones(len(own), np.float32)])


def running_mean(values: np.ndarray, fading: np.ndarray) -> np.ndarray:
    """For each row, the mean of the rows before it, in which each row keeps this share of the mean so far."""
    means = np.zeros_like(values)
    for index in range(len(values) - 1):
        means[index + 1] = fading[index] * means[index] + (1 - fading[index]) * values[index]
    return means
