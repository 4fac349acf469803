"""Model files: safetensors, with a JSON description in the header."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from stepalign.core.errors import InputError
from stepalign.core.files import atomic


def save_model(path: Path, tensors: Mapping[str, torch.Tensor], about: Mapping[str, Any]) -> None:
    """Write `tensors`, and `about`, which says how to rebuild the network."""
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with atomic(path) as temporary:
        temporary.write_bytes(save(plain, {"about": json.dumps(about, sort_keys=True)}))


def load_model(path: Path) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    """The tensors and description that `save_model` wrote."""
    try:
        with safe_open(path, framework="pt") as file:
            names = file.keys()
            about = json.loads((file.metadata() or {})["about"])
            return {name: file.get_tensor(name) for name in names}, about
    except (SafetensorError, OSError, KeyError, ValueError) as error:
        raise InputError(f"{path}: not a model file written by stepalign ({error})") from error
