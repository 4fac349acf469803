"""What each row of a table is made from. `weights` names its pretrained models, and videos go by id."""

from collections.abc import Callable
from dataclasses import dataclass

from stepalign.core.spans import Span


@dataclass(frozen=True)
class FoldResults:
    """One data set's predictions, with the truth."""

    dataset: str
    files: dict[str, str]
    """For each labelled video, the file of the fold that left it out."""
    actions: Callable[[], dict[str, list[Span]]]
    weights: str
    paper: tuple[float, ...] | None
    title: str = ""


@dataclass(frozen=True)
class MethodScores:
    dataset: str
    number: str
    method: str
    title: str
    paper: float | None
    file: str
    weights: str


@dataclass(frozen=True)
class Density:
    dataset: str
    layout: str
    steps: Callable[[], dict[str, list[str]]]
    durations_s: Callable[[], dict[str, float]]
    without_video: int
