"""Reading stored trajectories."""

import h5py
import numpy as np


def read_tracks(store: h5py.File, start: int, stop: int) -> list[np.ndarray]:
    """The descriptors in each of these rows, without their padding."""
    return [
        row[:count] for row, count in zip(store["descriptors"][start:stop], store["count"][start:stop], strict=True)
    ]
