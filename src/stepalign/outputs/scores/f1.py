"""Precision, recall and F1, from counts or from seconds."""

import numpy as np
from numpy.typing import ArrayLike


def share(part: ArrayLike, whole: ArrayLike) -> np.ndarray:
    """0 where there is no whole."""
    return np.divide(part, np.where(whole, whole, np.inf))


def precision_recall_f1(correct: ArrayLike, claimed: ArrayLike, wanted: ArrayLike) -> tuple[np.ndarray, ...]:
    return share(correct, claimed), share(correct, wanted), share(correct, np.add(claimed, wanted) / 2)
