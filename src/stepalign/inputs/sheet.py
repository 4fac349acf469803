"""A user's list of recordings."""

import os
from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.core.ids import safe_id
from stepalign.inputs.gaze.trackers import clock_beside
from stepalign.inputs.recording import Recording
from stepalign.inputs.user_tables import Row, read_table

REQUIRED = ("video", "recipe")
OPTIONAL = ("gaze", "labels", "person")
SEGMENT_SUFFIXES = (".csv", ".tsv")


def read_sheet(path: Path | str) -> list[Recording]:
    """The recordings in the sheet's order. Paths are relative to the sheet; the files are not opened."""
    recordings = []
    video_rows: dict[str, Row] = {}
    recipes: dict[str, tuple[Path, Row]] = {}
    for row in read_table(path, REQUIRED, OPTIONAL):
        source, recipe = _file(row, "video"), _file(row, "recipe")
        if source is None or recipe is None:
            raise row.error(f"the {'recipe' if source else 'video'} cell is empty")
        # Results are named after stems, and some file systems ignore letter case.
        if (first := video_rows.setdefault(source.stem.casefold(), row)) is not row:
            raise row.error(
                f"{row['video']} and {first['video']} (line {first.line}) would both be called {source.stem!r} "
                "in the results; rename one, or list it once"
            )
        known, first = recipes.setdefault(recipe.stem.casefold(), (recipe, row))
        if known != recipe and os.path.realpath(known) != os.path.realpath(recipe):
            raise row.error(
                f"the recipes {row['recipe']} and {first['recipe']} (line {first.line}) would both be called "
                f"{recipe.stem!r} in the results; rename one"
            )
        is_table = source.suffix.lower() in SEGMENT_SUFFIXES
        recordings.append(
            Recording(
                id=safe_id(source.stem),
                name=source.stem,
                recipe=known,
                video=None if is_table else source,
                segments=source if is_table else None,
                gaze=(gaze := _file(row, "gaze")),
                gaze_clock=_clock_file(gaze) if gaze else None,
                labels=_file(row, "labels"),
                person=" ".join(row["person"].casefold().split()),
            )
        )
    if not recordings:
        raise InputError(f"{path}: the sheet lists no video")
    return recordings


def _clock_file(gaze: Path) -> Path | None:
    path = clock_beside(gaze)
    return path if os.path.isfile(path) else None  # noqa: PTH113


def _file(row: Row, column: str) -> Path | None:
    if not row[column]:
        return None
    folder = row.path.parent.absolute()
    as_typed = folder / row[column]
    # os.path answers for any text, where Path raises on a name that is too long or an unknown ~user.
    if os.path.lexists(as_typed):
        return as_typed
    return folder / os.path.expanduser(row[column].replace("\\", "/"))  # noqa: PTH111
