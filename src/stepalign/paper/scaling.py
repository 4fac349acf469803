"""Feature scaling, fitted on a sample so that the features need not fit in memory."""

from collections.abc import Iterable

import numpy as np

PCA_ROWS = 10_000


def mean_and_spread(blocks: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation over all blocks. A constant column gets a spread of 1."""
    count, total, squares = 0, np.zeros(1), np.zeros(1)
    for block in blocks:
        count += len(block)
        total = total + block.sum(0, dtype=np.float64)
        squares = squares + np.einsum("ij,ij->j", block, block, dtype=np.float64)
    mean = total / count
    spread = np.sqrt(np.maximum(squares / count - mean**2, 0))
    return mean.astype(np.float32), np.where(spread > 1e-6, spread, 1).astype(np.float32)


def evenly(count: int, most: int) -> np.ndarray:
    """At most `most` of the numbers below `count`, evenly spaced."""
    return np.arange(0, count, max(1, -(-count // most)))
