"""The files that `align` is given, and the tables that it puts in the output folder."""

import sys
from collections.abc import Iterable
from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.core.files import write_bytes, write_text
from stepalign.core.fingerprint import fingerprint


def check_inputs(recipe: Path, inputs: list[Path], tables: Iterable[Path]) -> None:
    if not inputs:
        raise InputError("give at least one video or segments table")
    stems: dict[str, Path] = {}
    for path in inputs:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; name the videos in it, or see `stepalign init`")
        if (first := stems.setdefault(path.stem.casefold(), path)) is not path:
            raise InputError(f"{first} and {path} would both be called {path.stem!r} in steps.csv; rename one")
    for table in tables:
        if table.resolve() in [path.resolve() for path in (recipe, *inputs)]:
            raise InputError(f"{table}: the result would overwrite this input; choose another output folder")


def gaze_files(gaze: Path | str | None, inputs: list[Path]) -> list[Path | None]:
    if gaze is None:
        return [None] * len(inputs)
    gaze = Path(gaze).absolute()
    if not gaze.exists():
        raise InputError(f"{gaze}: no such gaze file or folder")
    if not gaze.is_dir():
        if len(inputs) > 1:
            raise InputError(f"{gaze}: several inputs need a folder of gaze files with their stems")
        return [gaze]
    files = sorted(set(gaze.iterdir()) - {path.absolute() for path in inputs})
    found: list[Path | None] = []
    for path in inputs:
        stems = (path.stem.casefold(), f"{path.stem}.gaze".casefold())
        matches = [file for file in files if file.stem.casefold() in stems]
        if len(matches) != 1:
            raise InputError(f"{gaze}: expected one gaze file with the stem {path.stem!r}, found {len(matches)}")
        found += matches
    return found


def publish(result: Path, table: Path, record: Path) -> None:
    """Copy the result into place. A table that someone has edited, or made, is kept under another name."""
    if table.exists():
        present = fingerprint(table)
        if present == fingerprint(result):
            write_text(record, present)
            return
        if not record.exists() or record.read_text() != present:
            kept = table.replace(table.with_name(f"{table.stem}.edited-{present[:8]}.csv"))
            print(f"{table} had been edited, and is kept as {kept.name}.", file=sys.stderr)
    write_bytes(table, result.read_bytes())
    write_text(record, fingerprint(table))
