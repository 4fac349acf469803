"""The whole config."""

import importlib
import importlib.util
from typing import Self

from pydantic import model_validator

from stepalign.config import core, datasets
from stepalign.config.datasets import Name
from stepalign.config.section import Method

GROUPS = [core, datasets] + [
    importlib.import_module(f"stepalign.config.{name}")
    for name in ("inputs", "aligner", "trained", "review", "stores", "nets", "paper")
    if importlib.util.find_spec(f"stepalign.config.{name}")
]
METHODS = {name: method for group in GROUPS for name, method in getattr(group, "METHODS", {}).items()}


class Models(*[group.Models for group in GROUPS[::-1] if hasattr(group, "Models")]):  # type: ignore[misc]
    pass


class Config(*[group.Settings for group in GROUPS[::-1] if hasattr(group, "Settings")]):  # type: ignore[misc]
    models: Models = Models()
    """Pretrained weights: each a Hugging Face name (optionally NAME@REVISION), an address or a path."""
    methods: dict[Name, Method] = METHODS
    """Each method is a choice of parts."""

    @model_validator(mode="after")
    def names_exist(self) -> Self:
        for name, method in self.methods.items():
            for part, choice in method:
                known = sorted({getattr(built_in, part) for built_in in METHODS.values()})
                if choice not in known:
                    raise ValueError(f"methods.{name}.{part}: {choice!r} is not one of {', '.join(known)}")
        for name, dataset in self.datasets.items():
            for wanted in dataset.methods if dataset else []:
                if wanted not in self.methods:
                    raise ValueError(f"datasets.{name}.methods: {wanted!r} is not one of {', '.join(self.methods)}")
        return self
