"""What every part of the config is made of."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo


class Section(BaseModel):
    """Unknown keys are errors. A field's docstring is its entry in config/config.yaml."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True, use_attribute_docstrings=True
    )


class Typed(str):
    """Text from a config file, which remembers the folder that paths in it are relative to."""

    folder: Path


def beside_its_file(value: Any) -> Any:
    if not isinstance(value, Typed):
        return value
    path = value.folder / os.path.expanduser(value)  # noqa: PTH111, as Path raises on an unknown ~user
    return path.resolve() if ".." in path.parts else path


def local_if_there(value: Any) -> Any:
    if isinstance(value, Typed) and (value.startswith((".", "~")) or os.path.exists(value.folder / value)):  # noqa: PTH110
        return str(beside_its_file(value))
    return value


def one_of(kind: str) -> AfterValidator:
    """For a name that the library defines. Whoever loads the config says which names of this kind there are."""

    def check(name: str, info: ValidationInfo) -> str:
        if info.context and name not in info.context[kind]:
            raise ValueError(f"{name!r} is not one of {', '.join(info.context[kind])}")
        return name

    return AfterValidator(check)


ConfigPath = Annotated[Path, BeforeValidator(beside_its_file)]
ModelSource = Annotated[str, BeforeValidator(local_if_there)]
"""A hub name (optionally NAME@REVISION), an address, or a path, which is made absolute."""


class Method(Section):
    """A named choice of parts."""

    segments: str
    evidence: str
    aligner: str
