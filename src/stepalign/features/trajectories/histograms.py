"""HOG, HOF and MBH around any number of points at once."""

import cv2
import numpy as np

BINS = {"hog": 8, "hof": 9, "mbh_x": 8, "mbh_y": 8}
BLOCK = 4
"""Pixels are first summed in squares of this side."""
CELL = 16
"""A point's 32-pixel patch is two by two of these cells."""
STILL_FLOW = 0.4


def cell_histograms(image: np.ndarray, flow: np.ndarray) -> np.ndarray:
    """All 33 bins, summed over the cell whose top left corner is at each block."""
    speed, heading = cv2.cartToPolar(flow[..., 0], flow[..., 1])
    still = speed <= STILL_FLOW
    rows, columns = np.arange(image.shape[0])[:, None], np.arange(image.shape[1])
    grid = (-(-image.shape[0] // BLOCK), -(-image.shape[1] // BLOCK))
    block = rows // BLOCK * grid[1] + columns // BLOCK
    parts = [
        _oriented(*_gradient(image), block),
        _oriented(speed * ~still, heading, block),
        np.bincount(block.ravel(), still.ravel())[:, None],
        _oriented(*_gradient(flow[..., 0]), block),
        _oriented(*_gradient(flow[..., 1]), block),
    ]
    blocks = np.concatenate(parts, axis=1, dtype=np.float32).reshape(*grid, -1)
    return cv2.boxFilter(blocks, -1, (CELL // BLOCK,) * 2, anchor=(0, 0), normalize=False).clip(0)


def patches_at(cells: np.ndarray, xy: np.ndarray) -> np.ndarray:
    """(points, 4 cells, 33 bins). Patches slide inside the frame at its borders."""
    step = CELL // BLOCK
    last = np.array(cells.shape[1::-1]) - 2 * step
    left, top = np.clip(((xy - CELL) / BLOCK).round().astype(int), 0, last).T
    return cells[top[:, None] + [0, 0, step, step], left[:, None] + [0, step, 0, step]]


def describe(tubes: np.ndarray) -> np.ndarray:
    """Sums of shape (tracks, 3 times, 4 cells, 33 bins) as 396 bytes a track, each descriptor L1-normed and rooted."""
    descriptors = []
    for part in np.split(tubes, np.cumsum(list(BINS.values()))[:-1], axis=-1):
        flat = part.reshape(len(part), np.prod(part.shape[1:])) + 1e-6
        descriptors.append(np.sqrt(flat / flat.sum(axis=1, keepdims=True)))
    return (255 * np.hstack(descriptors)).round().astype(np.uint8)


def _gradient(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return cv2.cartToPolar(cv2.Sobel(values, cv2.CV_32F, 1, 0, ksize=1), cv2.Sobel(values, cv2.CV_32F, 0, 1, ksize=1))


def _oriented(strength: np.ndarray, angle: np.ndarray, block: np.ndarray) -> np.ndarray:
    """Eight directions a block; each pixel is shared between the two nearest."""
    position = angle * np.float32(8 / (2 * np.pi))
    lower = np.floor(position)
    share = (position - lower) * strength
    slot, slots = (block * 8 + (lower.astype(np.int64) & 7)).ravel(), 8 * (block[-1, -1] + 1)
    below, above = (np.bincount(slot, part.ravel(), slots).reshape(-1, 8) for part in (strength - share, share))
    return below + np.roll(above, 1, axis=1)
