"""Aligning in one call."""

import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stepalign.alignment.steps_file import read_steps
from stepalign.alignment.verdicts import Verdict, read_verdicts
from stepalign.core.csv_files import write_table
from stepalign.core.errors import InputError
from stepalign.core.files import atomic, write_text
from stepalign.core.fingerprint import fingerprint
from stepalign.core.spans import Span
from stepalign.inputs.recipes.steps import read_recipe
from stepalign.workflow import launch
from stepalign.workflow.targets import method_targets

DATASET = "inputs"
RECORDS = {"steps": "published.txt", "verdicts": "published-verdicts.txt"}
"""For each table in the output folder, the file that remembers it as it was written."""


@dataclass(frozen=True)
class Alignment:
    steps: list[str]
    """The recipe as it was understood. Step n is steps[n - 1]."""
    spans: dict[str, list[Span]]
    """By each input's stem, in time order."""
    table: Path
    review_page: Path
    verdicts: dict[str, list[Verdict]]
    """By each input's stem. Step n is at n - 1."""
    verdicts_table: Path

    def times(self, video: str, step: int) -> list[tuple[float, float]]:
        """Empty if the step was not seen."""
        return [(span.start_s, span.end_s) for span in self.spans[video] if span.step == step]

    def verdict(self, video: str, step: int) -> Verdict:
        if not 1 <= step <= len(self.steps):
            raise IndexError(f"there is no step {step}; the steps are 1 to {len(self.steps)}")
        return self.verdicts[video][step - 1]


class PartlyAligned(InputError):
    """Some videos were refused. `alignment` holds the others."""

    def __init__(self, message: str, alignment: Alignment) -> None:
        super().__init__(message)
        self.alignment = alignment


def align(
    recipe: Path | str,
    inputs: Path | str | Iterable[Path | str],
    out: Path | str,
    *,
    method: str | None = None,
    model: Path | str | None = None,
    gaze: Path | str | None = None,
    config: Path | str | Mapping[str, Any] | None = None,
    cores: int | None = None,
    quiet: bool = False,
) -> Alignment:
    """Find the recipe's steps in videos or segments tables, and write steps.csv and verdicts.csv in `out`.

    `out` is also the cache: a later call does only what has changed. The method is `zero_shot`, or `trained` when a
    model is given. `config` is a YAML file, or a dict of the same shape.
    """
    recipe, out = Path(recipe), Path(out)
    paths = [Path(inputs)] if isinstance(inputs, str | Path) else [Path(each) for each in inputs]
    steps, method = read_recipe(recipe), method or ("trained" if model else "zero_shot")
    tables, sheet = {name: out / f"{name}.csv" for name in RECORDS}, out / launch.REQUEST / "sheet.csv"
    check_inputs(recipe, paths, tables.values())
    settings = launch.request_config(config, DATASET, sheet, {"trained": {"model": Path(model)}} if model else {})
    if method not in settings.methods:
        raise InputError(f"there is no method {method!r}; choose from {', '.join(settings.methods)}")
    if model and settings.methods[method].evidence != "trained":
        raise InputError(f"{model}: a model is for the method `trained`, not {method!r}")
    settings.datasets[DATASET].methods[:] = [method]  # type: ignore[union-attr]
    rows = [
        [path.absolute(), recipe.absolute(), file] for path, file in zip(paths, gaze_files(gaze, paths), strict=True)
    ]

    with launch.hold(out):
        write_table(sheet, ["video", "recipe", "gaze"], rows)
        if settings.trained.model and settings.methods[method].evidence == "trained":
            from stepalign.workflow.training import prepare_model

            settings = prepare_model(settings, steps, DATASET, out)
        project = launch.run(out, settings, lambda project: method_targets(project, DATASET, method), cores, quiet)
        if not project.recordings(DATASET):
            launch.raise_refusals(project)
        for name, table in tables.items():
            publish(out / "results" / name / DATASET / f"{method}.csv", table, out / launch.REQUEST / RECORDS[name])
        found, judged = read_steps(tables["steps"]), read_verdicts(tables["verdicts"])
    spans = {each.name: found.get(each.name, []) for each in project.recordings(DATASET)}
    page = out / "results" / "review" / DATASET / method / "index.html"
    alignment = Alignment(
        steps, spans, tables["steps"], page, {name: judged[name] for name in spans}, tables["verdicts"]
    )
    if project.refused():
        raise PartlyAligned("\n".join(map(str, project.refused())), alignment)
    return alignment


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
    with atomic(table) as partial:
        shutil.copyfile(result, partial)
    write_text(record, fingerprint(table))
