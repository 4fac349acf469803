"""Principal component analysis."""

import numpy as np

EXACT_UP_TO = 2000
"""Columns. With more, the covariance matrix takes too long, and a randomised method is used."""


def principal_axes(sample: np.ndarray, count: int, seed: int = 0) -> np.ndarray:
    """The main directions around the sample's mean, as a (columns, at most `count`) matrix."""
    from sklearn.decomposition import PCA

    solver = "covariance_eigh" if len(sample) > 1 and sample.shape[1] <= EXACT_UP_TO else "randomized"
    pca = PCA(min(count, *sample.shape), copy=False, svd_solver=solver, random_state=seed)
    with np.errstate(divide="ignore", invalid="ignore"):  # a sample with no variance has no shares of it
        pca.fit(sample - sample.mean(axis=0))  # left in, a large mean would cost the covariance its precision
    return np.ascontiguousarray(pca.components_.T, dtype=np.float32)
