"""Safetensors files: arrays, and a JSON description in the header. Nothing here needs torch."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from stepalign.core.errors import InputError
from stepalign.core.files import write_bytes

CODE_VERSION = "tensor files 1"

ABOUT = "about"


def write_tensors(path: Path | str, arrays: Mapping[str, np.ndarray], about: Any = None, entry: str = ABOUT) -> None:
    header = None if about is None else {entry: json.dumps(about)}
    write_bytes(path, save({name: np.asarray(array, order="C") for name, array in arrays.items()}, header))


def read_tensors(path: Path | str) -> dict[str, np.ndarray]:
    return load_file(path)


def read_about(path: Path | str, entry: str = ABOUT) -> Any:
    """Only the header is read."""
    with safe_open(path, "numpy") as file:
        return json.loads(file.metadata()[entry])


@contextmanager
def expecting(path: Path | str, kind: str) -> Iterator[None]:
    """Around the reading of a file that a user may have named: whatever is amiss in it gives one message."""
    try:
        yield
    except (SafetensorError, OSError, KeyError, TypeError, ValueError):
        raise InputError(f"{path}: not {kind}, or one that is incomplete") from None
