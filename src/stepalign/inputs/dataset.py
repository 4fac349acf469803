"""A configured data set, in any layout: its recordings, what it lacks, and what is wrong in its labels."""

from collections.abc import Iterable, Iterator

from stepalign.config.datasets import Dataset
from stepalign.inputs.layouts.registry import LAYOUTS
from stepalign.inputs.recording import Recording

PROBLEM_COLUMNS = ("video", "line", "problem")


def list_recordings(settings: Dataset) -> list[Recording]:
    """Nothing for a paper data set that is not in place; `video` is None where only the labels are."""
    return LAYOUTS[settings.layout].recordings(settings)


def missing(settings: Dataset, hands_elsewhere: bool = False) -> list[str]:
    """`hands_elsewhere`: the config gives a hand network, or another data set lends its masks."""
    layout = LAYOUTS[settings.layout]
    lines = list(layout.missing(settings, hands_elsewhere or bool(layout.hand_masks(settings))))
    if settings.hand_masks and not all((settings.hand_masks / part).is_dir() for part in ("Images", "Masks")):
        lines.append(f"{settings.hand_masks}: no Images/ and Masks/ folders to train the hand network on")
    return lines


def label_problems(recordings: Iterable[Recording]) -> Iterator[tuple[str, int | str, str]]:
    return ((each.name, *problem) for each in recordings for problem in LAYOUTS[each.layout].label_problems(each))
