"""How trajectories are stored."""

import h5py
import numpy as np

CHANNELS = {"hog": slice(0, 96), "hof": slice(96, 204), "mbh": slice(204, 396)}
DESCRIPTOR_WIDTH = 396


def read_tracks(store: h5py.File, start: int, stop: int) -> list[np.ndarray]:
    """The descriptors in each of these rows, without their padding."""
    return [
        row[:count] for row, count in zip(store["descriptors"][start:stop], store["count"][start:stop], strict=True)
    ]
