"""The model's file: safetensors, with a JSON description in which each array stands as its name."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from stepalign.core.errors import InputError
from stepalign.core.files import atomic

FORMAT, READABLE_FORMATS = 2, (1, 2)
"""Format 2 adds fields, whose defaults describe a model of format 1."""
KEY = "stepalign.trained"


def write_tree(path: Path | str, tree: dict[str, Any]) -> None:
    arrays: dict[str, np.ndarray] = {}

    def set_aside(array: np.ndarray) -> dict[str, str]:
        arrays[name := str(len(arrays))] = np.ascontiguousarray(array)
        return {"array": name}

    description = json.dumps({"format": FORMAT, **tree}, default=set_aside)
    with atomic(path) as partial:
        partial.write_bytes(save(arrays, {KEY: description}))


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    if not Path(path).is_file():
        raise InputError(f"{path}: no such model file; `stepalign train` writes model.safetensors in its output folder")
    try:
        yield
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise InputError(f"{path}: not a model from `stepalign train`, or one that is incomplete") from None


def read_tree(path: Path | str, arrays: bool = True) -> dict[str, Any]:
    """Without `arrays`, only the header is read."""
    with reading(path), safe_open(path, "numpy") as file:
        description = file.metadata()[KEY]
        tree = json.loads(description)
        if tree["format"] not in READABLE_FORMATS:
            raise InputError(f"{path}: the model has format {tree['format']}, which needs a newer stepalign")
        if not arrays:
            return tree
        return json.loads(
            description, object_hook=lambda item: file.get_tensor(item["array"]) if "array" in item else item
        )
