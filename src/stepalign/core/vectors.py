"""Unit vectors."""

import numpy as np

CODE_VERSION = "vectors 1"


def unit(vectors: np.ndarray, shortest: float = 1e-12) -> np.ndarray:
    """Along the last axis. A vector shorter than `shortest` is only stretched as one of that length would be."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, shortest)[..., None]
