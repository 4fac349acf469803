"""The recipes and step labels of Hahn et al., which have one format for both of their data sets."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from stepalign.core.csv_files import Row, read_lines
from stepalign.core.spans import UNSCORED, Span
from stepalign.inputs.folders import videos_by_stem
from stepalign.inputs.labels import words
from stepalign.inputs.recording import Recording

log = logging.getLogger(__name__)

# Spellings in the authors' files, and the official labels' spelling of the same verb.
VERB_SPELLINGS = {"turnon": "turn on", "turnoff": "turn off", "divide/pullapart": "divide/pull apart"}


def list_recordings(folder: Path, files: list[Path], layout: str, video_name: re.Pattern[str]) -> list[Recording]:
    """Every video that has a video file or step labels. Its name gives the person and the task."""
    videos = videos_by_stem(files)
    labels = {path.stem: path for path in sorted(folder.glob("steps/annotations/*/[!.]*.csv"))}
    return [
        Recording(
            id=name,
            name=name,
            recipe=folder / "steps" / "recipes" / f"{parts['task']}.txt",
            video=videos.get(name),
            labels=labels.get(name),
            person=parts["person"],
            layout=layout,
        )
        for name in sorted({*videos, *labels})
        if (parts := video_name.fullmatch(name))
    ]


def headless_rows(path: Path, columns: tuple[str, ...], delimiter: str = ",") -> Iterator[Row]:
    """Rows with no header and no quoting. The last column takes all the cells that are left."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith("#"):
            cells = line.split(delimiter, len(columns) - 1)
            yield Row(path, number, {name: cell.strip() for name, cell in zip(columns, cells, strict=False)})


def action(row: Row, per_second: float, step: int = UNSCORED) -> Span:
    """From the columns first, last, verb and objects. The verb loses its WordNet sense."""
    first, last = row.integer("first"), row.integer("last")
    if not 0 <= first <= last:
        raise row.error(f"the action runs from {first} to {last}")
    verb = words(re.sub(r"\.v\.\d+", "", row["verb"]))
    objects = tuple(filter(None, map(words, row["objects"].split(","))))
    return Span(first / per_second, last / per_second, step, VERB_SPELLINGS.get(verb, verb), objects)


def _step_rows(path: Path) -> Iterator[Row]:
    return headless_rows(path, ("step", "first", "last", "verb", "objects"))


def read_steps(path: Path, fps: float, step_count: int) -> list[Span]:
    """Every action with its step. A step that the recipe lacks is a slip, and is not scored."""
    for line, step in impossible_steps(path, step_count):
        log.warning("%s, line %d: the recipe has no step %d, so the row is not scored", path, line, step)
    spans = (action(row, fps, row.integer("step")) for row in _step_rows(path))
    return sorted(span if 0 <= span.step <= step_count else replace(span, step=UNSCORED) for span in spans)


def impossible_steps(path: Path, step_count: int) -> list[tuple[int, int]]:
    """The line and the step id of each slip."""
    return [(row.line, step) for row in _step_rows(path) if not 0 <= (step := row.integer("step")) <= step_count]
