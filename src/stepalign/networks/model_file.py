"""A trained network's file: its tensors, and a description of how to rebuild it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from stepalign.core.tensor_file import expecting, read_about, read_tensors, write_tensors


def save_model(path: Path | str, tensors: Mapping[str, torch.Tensor], about: dict[str, Any]) -> None:
    write_tensors(path, {name: tensor.numpy(force=True) for name, tensor in tensors.items()}, about)


def load_model(path: Path | str) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    with expecting(path, "a model file written by stepalign"):
        return {name: torch.from_numpy(array) for name, array in read_tensors(path).items()}, read_about(path)
