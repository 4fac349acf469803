"""Loading a transformers model whole, or not at all."""

from pathlib import Path
from typing import Any

import torch
from transformers.utils import logging

from stepalign.core.errors import InputError


def load_pretrained(kind: Any, folder: Path, **options: Any) -> Any:
    """Left alone, transformers fills in missing weights at random."""
    logging.set_verbosity_error()  # loading one tower would list all the other's tensors
    logging.disable_progress_bar()
    try:
        model, report = kind.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True, output_loading_info=True, **options
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{folder}: the model cannot be loaded ({str(error).splitlines()[0]})") from None
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise InputError(f"{folder}: the weights lack {len(missing)} of the model's tensors, such as {missing[0]}")
    return model
