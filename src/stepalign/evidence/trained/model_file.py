"""The model's file, whose description is a tree in which each array stands as its name."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np

from stepalign.core.errors import InputError
from stepalign.core.tensor_file import expecting, read_about, read_tensors, write_tensors

FORMAT, READABLE_FORMATS = 2, (1, 2)
"""Format 2 adds fields, whose defaults describe a model of format 1."""
ENTRY = "stepalign.trained"


def write_tree(path: Path | str, tree: dict[str, Any]) -> None:
    arrays: dict[str, np.ndarray] = {}

    def named(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            arrays[name := str(len(arrays))] = value
            return {"array": name}
        return each_branch(value, named)

    write_tensors(path, arrays, named({"format": FORMAT, **tree}), ENTRY)


def read_header(path: Path | str) -> dict[str, Any]:
    """The tree without its arrays."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such model file; `stepalign train` writes model.safetensors in its output folder")
    with reading(path):
        tree = read_about(path, ENTRY)
        if tree["format"] not in READABLE_FORMATS:
            raise InputError(f"{path}: the model has format {tree['format']}, which needs a newer stepalign")
        return tree


def read_tree(path: Path | str) -> dict[str, Any]:
    tree, arrays = read_header(path), read_tensors(path)

    def filled(value: Any) -> Any:
        return arrays[value["array"]] if isinstance(value, dict) and "array" in value else each_branch(value, filled)

    return filled(tree)


def reading(path: Path | str) -> AbstractContextManager[None]:
    return expecting(path, "a model from `stepalign train`")


def each_branch(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {name: change(inner) for name, inner in value.items()}
    return [change(inner) for inner in value] if isinstance(value, list) else value
