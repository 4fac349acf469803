"""Whether anything moved between sampled frames. Embeddings cannot tell: sensor noise moves them almost as far."""

import numpy as np

CELL = 8
"""Pixels are averaged in squares of this side, which removes the noise."""


class PixelChange:
    """Called on frames in order, it gives the most that any cell's brightness changed, from 0 to 255."""

    def __init__(self) -> None:
        self.before: np.ndarray | None = None

    def __call__(self, image: np.ndarray) -> float:
        rows, columns = image.shape[0] // CELL, image.shape[1] // CELL
        cells = image[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns, -1).mean((1, 3), np.float32)
        before, self.before = self.before, cells
        return 0 if before is None else float(np.abs(cells - before).max())
