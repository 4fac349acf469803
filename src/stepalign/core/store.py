"""Feature stores: one HDF5 file for one video and one feature, which describes itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import ArrayLike

from stepalign.core.errors import InputError
from stepalign.core.files import atomic, write_bytes

CODE_VERSION = "stores 1"
FORMAT = 1
CHUNK_BYTES = 1 << 18


class StoreWriter:
    """Appends rows to arrays that share their first axis with `time_s`."""

    def __init__(self, file: h5py.File, compression: str | None) -> None:
        self.file, self.attrs, self.compression = file, file.attrs, compression

    def append(self, times_s: ArrayLike, **arrays: np.ndarray | list[bytes]) -> None:
        """A list of bytes becomes rows of varying length."""
        for name, rows in {"time_s": np.asarray(times_s, np.float64), **arrays}.items():
            stored = self.file.get(name)
            stored = self.create(name, rows) if stored is None else stored
            first = len(stored)
            stored.resize(first + len(rows), axis=0)
            if isinstance(rows, np.ndarray):
                stored[first:] = rows
            else:
                for index, row in enumerate(rows, first):
                    stored[index] = np.frombuffer(row, np.uint8)

    def create(self, name: str, rows: np.ndarray | list[bytes]) -> h5py.Dataset:
        if not isinstance(rows, np.ndarray):
            return self.file.create_dataset(name, (0,), h5py.vlen_dtype(np.uint8), maxshape=(None,), chunks=(1024,))
        shape = rows.shape[1:]
        chunk = min(max(CHUNK_BYTES // (rows.itemsize * int(np.prod(shape))), 1), 1024)
        layout = {"maxshape": (None, *shape), "chunks": (chunk, *shape), "shuffle": bool(self.compression)}
        return self.file.create_dataset(name, (0, *shape), rows.dtype, compression=self.compression, **layout)


@contextmanager
def write_store(
    path: Path | str, settings: dict[str, Any], model: str = "", compression: str | None = None
) -> Iterator[StoreWriter]:
    """Locks are off: a store has one writer, and no reader sees it before it is renamed."""
    # Without a chunk cache a failed write raises. With one, h5py can meet the error in a destructor and go on.
    with atomic(path) as partial, h5py.File(partial, "w", locking=False, rdcc_nbytes=0) as file:
        file.attrs.update(format=FORMAT, settings=json.dumps(settings, sort_keys=True, default=str), model=model)
        yield StoreWriter(file, compression)


@contextmanager
def write_hdf5(path: Path | str) -> Iterator[h5py.File]:
    """For a file that fits in memory, and is built there, since h5py can drop a failed write to disk."""
    with h5py.File(content := BytesIO(), "w", track_order=True) as file:
        yield file
    write_bytes(path, content.getbuffer())


def open_store(path: Path | str) -> h5py.File:
    try:
        file = h5py.File(path, "r", locking=False)
    except OSError as error:
        raise InputError(f"{path}: not a readable store; delete it and run again ({error})") from None
    if (found := file.attrs.get("format")) != FORMAT:
        file.close()
        raise InputError(f"{path}: store format {found}, but this release of stepalign reads format {FORMAT}")
    return file


def nearest(times_s: np.ndarray, wanted_s: ArrayLike) -> np.ndarray:
    """For each wanted time, the index of the closest of the sorted times."""
    return np.searchsorted((times_s[1:] + times_s[:-1]) / 2, wanted_s)
