"""A configured data set: its recordings, what it lacks, and what is wrong in its labels."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stepalign.inputs.layouts import beoid, egtea, hahn
from stepalign.inputs.recipes.steps import read_recipe
from stepalign.inputs.recording import Recording
from stepalign.inputs.sheet import read_sheet

if TYPE_CHECKING:
    from stepalign.config.datasets import Dataset

AUTHORS_PAGE = "https://github.com/meera1hahn/ego_centric_vision"
PAGES = {"egtea": "https://cbs.ic.gatech.edu/fpv/", "beoid": "https://doi.org/10.5523/bris.o4hx7jnmfqt01lyzf2n4rchg6"}
NAMES_SHOWN = 5


def list_recordings(settings: "Dataset") -> list[Recording]:
    """Nothing for a paper data set that is not in place; `video` is None where only the labels are."""
    path = Path(settings.path).absolute()
    if settings.layout == "sheet":
        return read_sheet(path)
    if settings.layout == "beoid":
        return beoid.list_recordings(path)
    parts = egtea.read_start_stop(path / "steps" / "start_stop_frames.csv") if settings.start_stop else {}
    return [replace(recording, scored_s=parts.get(recording.name)) for recording in egtea.list_recordings(path)]


def hand_masks(settings: "Dataset") -> Path | None:
    """The folder with Images/ and Masks/ that the config names, or else the one that came with EGTEA."""
    if settings.hand_masks or settings.layout != "egtea":
        return settings.hand_masks
    patterns = ("Masks", "[!.]*/Masks", "[!.]*/*/Masks")  # a hidden folder may be half unpacked
    return next((path.parent for pattern in patterns for path in sorted(settings.path.glob(pattern))), None)


def missing(settings: "Dataset", hands_elsewhere: bool = False) -> list[str]:
    """A line for each thing that a full run needs and does not find, with where to get it.

    `hands_elsewhere`: the config gives a hand network, or another data set lends its masks.
    """
    recordings = list_recordings(settings)
    if settings.layout == "sheet":
        lines = list(_missing_from_sheet(settings.path, recordings))
    else:
        lines = list(_missing_from_folder(settings, recordings))
        if not (hands_elsewhere or hand_masks(settings)):
            lines.append(
                f"{settings.path}: no hand masks. EGTEA's hand14k serves both data sets: run the target "
                f"download_egtea, or get it from {PAGES['egtea']} and name its folder as `hand_masks` in the config"
            )
    if settings.hand_masks and not all((settings.hand_masks / part).is_dir() for part in ("Images", "Masks")):
        lines.append(f"{settings.hand_masks}: no Images/ and Masks/ folders to train the hand network on")
    return lines


def _missing_from_sheet(sheet: Path, recordings: list[Recording]) -> Iterator[str]:
    """Videos are left to the workflow, which sets a bad one aside and runs the rest."""
    for kind in ("recipe", "segments", "gaze", "labels"):
        for path in dict.fromkeys(getattr(recording, kind) for recording in recordings):
            if path and not os.path.isfile(path):  # noqa: PTH113 (Path raises on a name that is too long)
                yield f"{path}: no such {kind} file; {sheet} names it"


def _missing_from_folder(settings: "Dataset", recordings: list[Recording]) -> Iterator[str]:
    def line(what: str, page: str = PAGES[settings.layout]) -> str:
        return f"{settings.path}: {what}. Run the target download_{settings.layout}, or get them from {page}"

    def which(names: Iterable[str]) -> str:
        names = sorted(names)
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        return ", ".join(names[:NAMES_SHOWN]) + more

    if not any(recording.labels for recording in recordings):
        yield line("no step labels and recipes in steps/", AUTHORS_PAGE)
    elif absent := sorted({recording.recipe.name for recording in recordings if not recording.recipe.is_file()}):
        yield f"{settings.path}: steps/recipes/ lacks {', '.join(absent)}. Get them from {AUTHORS_PAGE}"
    for field, what in (("video", "video files"), ("gaze", "gaze files")):
        lacking = [recording.name for recording in recordings if not getattr(recording, field)]
        if lacking or not recordings:
            yield line(f"no {what}" if len(lacking) == len(recordings) else f"no {what} for {which(lacking)}")
    if unlabelled := [recording.name for recording in recordings if not (recording.labels or recording.actions)]:
        yield line(f"no action labels for {which(unlabelled)}")


def label_problems(recordings: Iterable[Recording]) -> Iterator[tuple[str, int | str, str]]:
    """The video, the line of its step labels and what is wrong there, for a paper data set."""
    for recording in recordings:
        if recording.layout == "sheet":  # a slip in those is refused when they are read
            continue
        if recording.labels is None:
            yield recording.name, "", "no step labels: used only by stages that need none"
            continue
        step_count = len(read_recipe(recording.recipe))
        for line, step in hahn.impossible_steps(recording.labels, step_count):
            yield recording.name, line, f"step {step} in a recipe of {step_count}: the row is not scored"
