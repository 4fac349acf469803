"""Learning a recipe's steps from labelled videos, by ridge regression on what sets a frame apart in its video."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from stepalign.evidence.ridge import NormalEquations
from stepalign.evidence.signals import appearance


class LabelledFrames(NamedTuple):
    features: np.ndarray
    classes: np.ndarray
    seconds: np.ndarray
    """0 for a frame that is not scored."""


@dataclass(frozen=True)
class Regression:
    coefficients: np.ndarray
    """Width by (background, step 1, step 2, ...)."""
    seconds: np.ndarray
    """Of each class, in the mean video that has it. 0 for one that none has."""

    def shares(self, features: np.ndarray) -> np.ndarray:
        """Frames by classes: how much likelier than usual each is, from -1 to 1."""
        return appearance(features) @ self.coefficients


def fit_regression(videos: Sequence[LabelledFrames], class_count: int) -> np.ndarray:
    """Nothing sets a frame apart in a clip of one step, so all such clips count as one video."""
    wholes: list[LabelledFrames] = []
    clips: list[LabelledFrames] = []
    for video in videos:
        (wholes if np.ptp(video.classes[video.seconds > 0]) else clips).append(video)
    if clips:
        wholes.append(LabelledFrames(*map(np.concatenate, zip(*clips, strict=True))))
    equations = (
        NormalEquations.of(appearance(features), classes[:, None] == np.arange(class_count), seconds)
        for features, classes, seconds in wholes
    )
    return reduce(add, equations).solve()
