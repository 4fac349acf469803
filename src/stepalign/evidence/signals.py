"""What a video says with no text: its slow features, change points and stillness."""

import numpy as np

from stepalign.core.vectors import unit

BLOCK = 4096
"""Frames whose differences are held at once."""
WHITENING = 0.1
"""A direction that holds this share of the frame-to-frame variance is halved."""
WINDOW_S = 2.0
"""To either side of a frame, so that no one frame decides anything."""
STILL, MOVING, STILL_S = 3, 10, 10.0
"""Levels of pixel change, as means over this time. Sensor noise gives about 1, and a distant cook over 40."""


def whitening(embeddings: np.ndarray) -> np.ndarray:
    """A matrix that damps the directions which flicker from frame to frame, such as blur and the head's pose."""
    covariance = np.zeros((embeddings.shape[1],) * 2)
    for first in range(0, len(embeddings), BLOCK):
        differences = np.diff(embeddings[first : first + BLOCK + 1].astype(np.float32), axis=0)
        covariance += differences.T @ differences
    covariance /= WHITENING * np.trace(covariance) + 1e-9
    return np.linalg.inv(np.eye(len(covariance)) + covariance).astype(np.float32)


def appearance(embeddings: np.ndarray) -> np.ndarray:
    """What sets each frame apart within its video, as a unit vector. The scene is left out with the mean."""
    rows = (embeddings - embeddings.mean(axis=0, dtype=np.float32)) @ whitening(embeddings)
    return unit(rows, shortest=1e-3).astype(np.float16)


def mean_between(values: np.ndarray, edges_s: np.ndarray, before_s: float, after_s: float) -> np.ndarray:
    """For each frame, the mean of the rows from `before_s` before its start to `after_s` after. Never of none."""
    last = np.searchsorted(edges_s[:-1], edges_s[:-1] + after_s - 1e-6).clip(min=1)
    first = np.searchsorted(edges_s[:-1], edges_s[:-1] - before_s - 1e-6).clip(max=last - 1)
    sums = np.zeros((len(values) + 1, *values.shape[1:]), np.float32)
    np.cumsum(values, axis=0, dtype=np.float32, out=sums[1:])
    return ((sums[last] - sums[first]).T / (last - first).astype(np.float32)).T


def smoothed(values: np.ndarray, edges_s: np.ndarray) -> np.ndarray:
    return mean_between(values, edges_s, WINDOW_S, WINDOW_S + 1e-3)


def change(features: np.ndarray, edges_s: np.ndarray) -> np.ndarray:
    """The distance between the mean features before and after the start of each frame, in standard deviations."""
    gaps = mean_between(features, edges_s, WINDOW_S, 0) - mean_between(features, edges_s, 0, WINDOW_S)
    distances = np.linalg.norm(gaps, axis=1)
    return (distances - distances.mean()) / (distances.std() + 1e-3)


def movement(pixel_change: np.ndarray, edges_s: np.ndarray) -> np.ndarray:
    """From 0, where the picture stands still for long, to 1. It is 1 throughout a video that never moves."""
    moved = np.interp(mean_between(pixel_change, edges_s, STILL_S / 2, STILL_S / 2), [STILL, MOVING], [1e-6, 1])
    return moved / moved.max()
