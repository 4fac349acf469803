"""Ridge regression from a frame's appearance to its step. Self-training and `trained` both learn with it."""

from dataclasses import dataclass

import numpy as np

PENALTY_S = 0.5
"""Frames count by their duration, so that the sampling rate changes nothing."""


@dataclass(frozen=True)
class NormalEquations:
    """The sums that a fit needs. Those of several videos add up, and one video's can be taken off again."""

    features: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, features: np.ndarray, shares: np.ndarray, seconds: np.ndarray) -> "NormalEquations":
        """`shares` is frames by (background, step 1, step 2, ...). Like the features, it is centred in each video."""
        roots = np.sqrt(seconds, dtype=np.float32)[:, None]
        rows, centred = roots * features, shares - seconds @ shares / max(seconds.sum(), 1e-6)
        return cls((rows.T @ rows).astype(float), rows.T @ (roots * centred).astype(np.float32))

    def __add__(self, other: "NormalEquations") -> "NormalEquations":
        return NormalEquations(self.features + other.features, self.targets + other.targets)

    def __sub__(self, other: "NormalEquations") -> "NormalEquations":
        return NormalEquations(self.features - other.features, self.targets - other.targets)

    def solve(self) -> np.ndarray:
        """Coefficients, width by (background, step 1, step 2, ...)."""
        penalised = self.features + PENALTY_S * np.eye(len(self.features))
        return np.linalg.solve(penalised, self.targets).astype(np.float32)
