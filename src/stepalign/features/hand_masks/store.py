"""Reading stored hand masks."""

from pathlib import Path

import numpy as np

from stepalign.core.store import nearest, open_store

BLOCK = 128


class MaskReader:
    """Boolean masks by time. Reads a block at a time, so going through a video in order is quick."""

    def __init__(self, path: Path | str) -> None:
        self.path = path
        with open_store(path) as store:
            self.times_s = store["time_s"][:]
        self._first, self._block = -1, np.empty(0, np.uint8)

    def at(self, time_s: float) -> np.ndarray:
        after = int(np.searchsorted(self.times_s, time_s))
        before = max(after - 1, 0)
        row = before + int(nearest(self.times_s[before : after + 1], time_s))
        if (first := row - row % BLOCK) != self._first:
            with open_store(self.path) as store:
                self._first, self._block = first, store["mask"][first : first + BLOCK]
        return np.unpackbits(self._block[row - first], axis=-1).view(bool)
