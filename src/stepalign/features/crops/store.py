"""Reading stored gaze crops."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from stepalign.core.store import open_store


def decode(jpeg: bytes) -> np.ndarray:
    """A stored crop as uint8 RGB."""
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB))


class CropReader:
    """Crops by row, one row a frame. Holds no open file."""

    def __init__(self, path: Path | str) -> None:
        self.path = path
        with open_store(path) as store:
            self.times_s = store["time_s"][:]
            self._for_training = store["training_box"][:].any(axis=1)

    def frames_in(self, start_s: float, end_s: float) -> np.ndarray:
        return np.arange(*np.searchsorted(self.times_s, [start_s, end_s]))

    def training_frames_in(self, start_s: float, end_s: float) -> np.ndarray:
        rows = self.frames_in(start_s, end_s)
        return rows[self._for_training[rows]]

    def crops(self, rows: Iterable[int]) -> np.ndarray:
        return np.array([decode(jpeg) for jpeg in self._read("jpeg", rows)], np.uint8)

    def training_crops(self, rows: Iterable[int]) -> np.ndarray:
        return np.array([decode(jpeg) for jpeg in self.training_jpegs(rows)], np.uint8)

    def training_jpegs(self, rows: Iterable[int]) -> list[bytes]:
        return self._read("training_jpeg", rows)

    def _read(self, name: str, rows: Iterable[int]) -> list[bytes]:
        with open_store(self.path) as store:
            jpegs = store[name]
            return [jpegs[row].tobytes() for row in rows]
