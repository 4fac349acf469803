"""Prints config/config.yaml: every setting at its default, under its docstring."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from stepalign.config.root import Config

HEADER = """\
# Every setting at its default. `snakemake` reads this file; --configfile FILE is laid over it.
# Paths are relative to the file that holds them. `make config` writes this file from src/stepalign/config."""


def lines(section: BaseModel | dict, depth: int = 0, documented: bool = True) -> Iterator[str]:
    fields = type(section).model_fields if isinstance(section, BaseModel) and documented else {}
    docs = {name: " ".join((field.description or "").split()) for name, field in fields.items()}
    indent = "  " * depth
    for index, (key, value) in enumerate(dict(section).items()):
        if not depth:
            yield ""
        yield from textwrap.wrap(docs.get(key, ""), 118, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
        if isinstance(value, BaseModel | dict) and value:
            yield f"{indent}{key}:"
            # Of several entries of one kind, only the first is explained.
            yield from lines(value, depth + 1, documented and (isinstance(section, BaseModel) or not index))
        else:
            yield f"{indent}{key}: {as_yaml(value)}"


def as_yaml(value: Any) -> str:
    plain = to_jsonable_python(".." / value if isinstance(value, Path) else value)
    return yaml.safe_dump([plain], default_flow_style=True, width=1000).strip()[1:-1]


def reference() -> str:
    return "\n".join([HEADER, *lines(Config()), ""])


if __name__ == "__main__":
    print(reference(), end="")
