"""A recording's result, step by step, as the exports and the review pages show it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from stepalign.alignment.table import read_steps
from stepalign.common.spans import Span
from stepalign.common.video import probe
from stepalign.datasets.load import actions_of, steps_of
from stepalign.datasets.recording import Recording


@dataclass(frozen=True)
class StepResult:
    """The times and the confidence are None for a step that was not found."""

    number: int
    text: str
    spans: list[Span]
    position: int | None
    """1 for the step that starts first."""
    out_of_order: bool

    @property
    def start_s(self) -> float | None:
        return self.spans[0].start_s if self.spans else None

    @property
    def end_s(self) -> float | None:
        return self.spans[-1].end_s if self.spans else None

    @property
    def duration_s(self) -> float:
        return round(sum(span.duration_s for span in self.spans), 3)

    @property
    def confidence(self) -> float | None:
        if not self.duration_s:
            return None
        return round(sum(span.confidence * span.duration_s for span in self.spans) / self.duration_s, 3)


@dataclass(frozen=True)
class Result:
    recording: Recording
    duration_s: float
    found: list[Span]
    steps: list[StepResult]

    @property
    def missing(self) -> list[int]:
        return [step.number for step in self.steps if not step.spans]

    @property
    def out_of_order(self) -> list[int]:
        return [step.number for step in self.steps if step.out_of_order]


def read_results(steps_table: Path | str, recordings: Iterable[Recording]) -> list[Result]:
    found = read_steps(Path(steps_table))
    return [result_of(recording, sorted(found.get(recording.name, []))) for recording in recordings]


def result_of(recording: Recording, found: list[Span]) -> Result:
    if recording.video:
        duration_s = probe(recording.video).duration_s
    else:
        duration_s = max(span.end_s for span in [*actions_of(recording), *found])
    by_step = defaultdict(list)
    for span in found:
        by_step[span.step].append(span)
    positions = {number: position for position, number in enumerate(by_step, 1)}
    strays = out_of_order(list(positions))
    steps = [
        StepResult(number, text, by_step[number], positions.get(number), number in strays)
        for number, text in enumerate(steps_of(recording), 1)
    ]
    return Result(recording, round(duration_s, 3), found, steps)


def out_of_order(sequence: list[int]) -> set[int]:
    """The steps missing from some longest rising subsequence: both steps of a swap, but only the one that moved far."""
    ending = _rising_lengths(sequence)
    starting = _rising_lengths([-step for step in reversed(sequence)])[::-1]
    longest = max(ending, default=0)
    places = {step: up for step, up, down in zip(sequence, ending, starting, strict=True) if up + down - 1 == longest}
    rivals = Counter(places.values())
    return {step for step in sequence if step not in places or rivals[places[step]] > 1}


def _rising_lengths(sequence: list[int]) -> list[int]:
    """The length of the longest rising subsequence that ends at each item."""
    tails: list[int] = []
    lengths = []
    for item in sequence:
        place = bisect_left(tails, item)
        tails[place : place + 1] = [item]
        lengths.append(place + 1)
    return lengths
