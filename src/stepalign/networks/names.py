"""Pretrained weights as tables name them, so that a run on stand-ins cannot pass for the real thing."""

from collections.abc import Iterable
from pathlib import Path

from stepalign.config.root import Config

STANZA = "stanza-en"
"""What `models.stanza_dir: null` stands for."""


def weights_of_models(config: Config, keys: Iterable[str]) -> str:
    """A hub model goes by its name, and a file or a download by the last part of its path."""

    def name(key: str) -> str:
        source = str(getattr(config.models, key) or STANZA)
        if Path(source).is_absolute():
            return f"local {Path(source).name}"
        return Path(source).name if "://" in source else source

    return "; ".join(f"{key}={name(key)}" for key in sorted(set(keys))) or "none"
