"""Any list of a video's features side by side, read a slice at a time."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from stepalign.core.store import nearest, open_store
from stepalign.features.catalogue import FEATURES, needs_codebook
from stepalign.features.trajectories.codebook import Codebook
from stepalign.features.trajectories.store import read_tracks

BLOCK = 256


class FeatureReader:
    """Each time takes the nearest row of each store. Holds times alone, and no open file."""

    def __init__(self, stores: Mapping[str, Path | str], codebook: Path | str | None = None) -> None:
        if needs_codebook(stores) and codebook is None:
            raise ValueError("trajectories are encoded with a fold's codebook, and none was given")
        self.stores = dict(stores)
        self._codebook = _shared_codebook(Path(codebook), Path(codebook).stat().st_ctime_ns) if codebook else None
        self._row_times_s, clocks = {}, []
        for name, path in self.stores.items():
            with open_store(path) as store:
                self._row_times_s[name] = store["time_s"][:]
                clocks.append(store["frames/time_s"][:] if "frames" in store else self._row_times_s[name])
                self.duration_s = float(store.attrs["duration_s"])
        self.times_s: np.ndarray = max(clocks, key=len)
        """One for each frame."""
        self.widths = {name: self._rows(name, np.array([0])).shape[1] for name in self.stores}
        self.width = sum(self.widths.values())

    def __len__(self) -> int:
        return len(self.times_s)

    def read(self, start: int, stop: int) -> np.ndarray:
        """float32 (frames, width), with the features in the order given."""
        return self.at(self.times_s[start:stop])

    def at(self, times_s: np.ndarray) -> np.ndarray:
        joined = np.empty((len(times_s), self.width), np.float32)
        columns = np.split(joined, np.cumsum(list(self.widths.values()))[:-1], axis=1)
        for name, target in zip(self.stores, columns, strict=True):
            rows = nearest(self._row_times_s[name], times_s)
            # Times far apart are read apart, so that memory follows the request and not the video.
            for block in np.unique(rows // BLOCK):
                chosen = np.flatnonzero(rows // BLOCK == block)
                distinct, repeats = np.unique(rows[chosen], return_inverse=True)
                target[chosen] = self._rows(name, distinct)[repeats]
        return joined

    def pooled(self, edges_s: np.ndarray) -> np.ndarray:
        """The mean over the frames between each edge and the next, or the nearest frame where there is none."""
        edges_s = np.asarray(edges_s)
        bounds = np.searchsorted(self.times_s, edges_s)
        counts = np.diff(bounds)
        means = np.zeros((len(counts), self.width), np.float32)
        for start in range(bounds[0], bounds[-1], BLOCK):
            block = self.read(start, min(start + BLOCK, bounds[-1]))
            intervals = np.searchsorted(bounds, start + np.arange(len(block)), "right") - 1
            for interval in np.unique(intervals):
                means[interval] += block[intervals == interval].sum(axis=0) / counts[interval]
        means[counts == 0] = self.at((edges_s[:-1] + edges_s[1:])[counts == 0] / 2)
        return means

    def _rows(self, name: str, rows: np.ndarray) -> np.ndarray:
        """A few sorted rows that lie close together."""
        feature = FEATURES[name]
        with open_store(self.stores[name]) as store:
            if not feature.encoding:
                return store[feature.array][rows[0] : rows[-1] + 1][rows - rows[0]].astype(np.float32)
            first = max(rows[0] - 1, 0)
            tracks = read_tracks(store, first, rows[-1] + 2)
        encode = getattr(self._codebook, feature.encoding)
        # With its neighbours, a row holds all the tracks that are alive in the middle of its own.
        return np.array([encode(np.concatenate(tracks[max(row - 1, 0) : row + 2])) for row in rows - first], np.float32)


@lru_cache(maxsize=2)
def _shared_codebook(path: Path, changed_ns: int) -> Codebook:
    """One copy for the readers of all of a fold's videos."""
    return Codebook.read(path)
