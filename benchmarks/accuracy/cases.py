"""The labelled material that accuracy is measured on, and variations of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

import numpy as np

from stepalign.config.datasets import Dataset
from stepalign.core.spans import BACKGROUND, UNSCORED, Span, flatten, steps_at
from stepalign.evidence.step_text.matching import Frames
from stepalign.inputs.dataset import list_recordings
from stepalign.inputs.load import labels_of, steps_of


@dataclass(frozen=True)
class Take:
    """One recording. Without frames, it is given to the aligner as a segments table, whose rows are the truth's."""

    name: str
    truth: list[Span]
    frames: Frames | None = None

    @property
    def steps(self) -> list[int]:
        return sorted({span.step for span in self.truth if span.step > 0})


@dataclass(frozen=True)
class Case:
    """Recordings that are aligned together."""

    recipe: str
    steps: list[str]
    takes: list[Take]
    left_out: tuple[int, ...] = ()
    """For each take, the step that was cut out of it."""
    never_done: str = ""
    """A plausible step that the takes do not show."""


def labelled_actions(folder: Path, layout: str) -> list[Case]:
    """The authors' step labels for EGTEA or BEOID."""
    by_recipe = defaultdict(list)
    for recording in list_recordings(Dataset(path=folder, layout=layout)):
        if recording.labels:
            by_recipe[recording.recipe.stem].append(recording)
    return [
        Case(recipe, steps_of(recordings[0]), [Take(each.name, labels_of(each)) for each in recordings])
        for recipe, recordings in sorted(by_recipe.items())
    ]


def alone(cases: Iterable[Case]) -> list[Case]:
    return [replace(case, takes=[take]) for case in cases for take in case.takes]


def frame_steps(take: Take) -> np.ndarray:
    return steps_at(take.truth, (take.frames.edges_s[:-1] + take.frames.edges_s[1:]) / 2)


def spliced(*parts: tuple[Take, np.ndarray | slice], stretch: float = 1) -> Take:
    """These frames of these videos, one after another. Each keeps the focus that it had in its own video."""
    columns = (
        [
            each[rows]
            for each in (np.diff(take.frames.edges_s), frame_steps(take), *list(vars(take.frames).values())[1:])
        ]
        for take, rows in parts
    )
    seconds, steps, *arrays = map(np.concatenate, zip(*columns, strict=True))
    edges_s = stretch * np.cumsum([0, *seconds])
    truth = [Span(*row) for row in zip(edges_s[:-1].tolist(), edges_s[1:].tolist(), steps.tolist(), strict=True)]
    return Take(parts[0][0].name, truth, Frames(edges_s, *arrays))


def keep_steps(take: Take, wanted: set[int]) -> Take:
    """Cut the rest out, and close the gaps."""
    if take.frames is None:
        return replace(take, truth=[span for span in flatten(take.truth) if span.step in wanted])
    return spliced((take, np.isin(frame_steps(take), list(wanted))))


def with_takes(cases: Iterable[Case], change: Callable[[Take], Take]) -> list[Case]:
    return [replace(case, takes=[change(take) for take in case.takes]) for case in cases]


def excerpts(cases: Iterable[Case], start: float, end: float) -> list[Case]:
    """The recordings between these shares of their length."""

    def cut(take: Take) -> Take:
        if take.frames is None:
            return replace(take, truth=take.truth[int(start * len(take.truth)) : ceil(end * len(take.truth))])
        return spliced((take, slice(int(start * len(take.frames.focus)), ceil(end * len(take.frames.focus)))))

    return with_takes(cases, cut)


def with_idle_time(cases: Iterable[Case], times: float, elsewhere: Take | None = None) -> list[Case]:
    """So many times a video's length is added, half before and half after: other footage, or else a frozen frame."""

    def padded(take: Take) -> Take:
        rows = np.arange(int(times * len(take.frames.focus) / 2))
        frozen = replace(take.frames, pixel_change=0 * take.frames.pixel_change)
        filler = Take(take.name, [], elsewhere.frames if elsewhere else frozen)
        before, after = [rows % len(filler.frames.focus)] * 2 if elsewhere else (0 * rows, 0 * rows - 1)
        return spliced((filler, before), (take, slice(None)), (filler, after))

    return with_takes(cases, padded)


def with_a_step_never_done(cases: Iterable[Case]) -> list[Case]:
    """It is added in the middle of the recipe."""
    varied = []
    for case in (case for case in cases if case.never_done):
        *numbers, added = range(1, len(case.steps) + 2)
        numbers.insert(len(numbers) // 2, added)
        varied.append(with_steps(replace(case, steps=[*case.steps, case.never_done]), numbers))
    return varied


def with_a_swap(cases: Iterable[Case]) -> list[Case]:
    """The recipe's second and third steps change places."""
    return [with_steps(case, [1, 3, 2, *range(4, len(case.steps) + 1)]) for case in cases]


def without_text(cases: Iterable[Case]) -> list[Case]:
    return [replace(case, steps=[f"Step {index + 1}" for index in range(len(case.steps))]) for case in cases]


def with_a_step_cut_out(cases: Iterable[Case], seed: int = 0) -> list[Case]:
    """Each recording that has several steps loses one, drawn at random."""
    random, varied = np.random.default_rng(seed), []
    for case in cases:
        takes = [take for take in case.takes if len(take.steps) > 1]
        cuts = tuple(int(random.choice(take.steps)) for take in takes)
        takes = [
            keep_steps(take, {BACKGROUND, UNSCORED, *take.steps} - {cut}) for take, cut in zip(takes, cuts, strict=True)
        ]
        varied += [replace(case, takes=takes, left_out=cuts)] if takes else []
    return varied


def one_step_each(cases: Iterable[Case]) -> list[tuple[Case, Take, int]]:
    random = np.random.default_rng(0)
    return [(case, take, int(random.choice(take.steps))) for case in cases for take in case.takes if take.steps]


def showing_one_step(cases: Iterable[Case]) -> list[Case]:
    return [replace(case, takes=[keep_steps(take, {step})]) for case, take, step in one_step_each(cases)]


def asking_for_one_step(cases: Iterable[Case]) -> list[Case]:
    return [with_steps(replace(case, takes=[take]), [step]) for case, take, step in one_step_each(cases)]


def with_steps(case: Case, order: Sequence[int]) -> Case:
    """Rewrite the recipe as these of its steps. The others become background."""
    numbers = {UNSCORED: UNSCORED} | {old: new for new, old in enumerate(order, 1)}
    takes = [
        replace(take, truth=[replace(span, step=numbers.get(span.step, BACKGROUND)) for span in take.truth])
        for take in case.takes
    ]
    return Case(case.recipe, [case.steps[step - 1] for step in order], takes)


def shuffled(cases: Iterable[Case]) -> list[Case]:
    random = np.random.default_rng(0)
    return [with_steps(case, (random.permutation(len(case.steps)) + 1).tolist()) for case in cases]


def against(cases: Iterable[Case], others: Sequence[Case]) -> list[Case]:
    """The recordings of each case, with the steps of each of the others."""
    return [replace(with_steps(case, []), steps=other.steps) for case in cases for other in others]


def without_verbs(cases: Iterable[Case]) -> list[Case]:
    return with_takes(cases, lambda take: Take(take.name, [replace(span, verb="") for span in take.truth]))


def resampled(cases: Iterable[Case], slower: int = 1, every: int = 1) -> list[Case]:
    """Videos that last so many times as long, or with only every so many frames sampled."""
    return with_takes(cases, lambda take: spliced((take, slice(None, None, every)), stretch=slower * every))
