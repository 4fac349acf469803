"""The labelled material that accuracy is measured on, and variations of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stepalign.common.spans import BACKGROUND, UNSCORED, Span, flatten, steps_at
from stepalign.config.datasets import Dataset
from stepalign.datasets.catalog import list_recordings
from stepalign.datasets.load import labels_of, steps_of
from stepalign.evidence.frames import Frames
from stepalign.evidence.table import frame_edges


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


def keep_steps(take: Take, wanted: set[int]) -> Take:
    """Cut the rest out, and close the gaps."""
    if take.frames is None:
        return replace(take, truth=[span for span in flatten(take.truth) if span.step in wanted])
    edges_s = take.frames.edges_s
    steps = steps_at(take.truth, (edges_s[:-1] + edges_s[1:]) / 2)
    kept = np.isin(steps, list(wanted))
    edges_s = np.concatenate([[0], np.cumsum(np.diff(edges_s)[kept])])
    truth = [Span(*row) for row in zip(edges_s[:-1].tolist(), edges_s[1:].tolist(), steps[kept].tolist(), strict=True)]
    return Take(take.name, truth, Frames(edges_s, take.frames.embeddings[kept]))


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
    return [
        replace(case, takes=[Take(take.name, [replace(span, verb="") for span in take.truth]) for take in case.takes])
        for case in cases
    ]


def resampled(cases: Iterable[Case], slower: int = 1, every: int = 1) -> list[Case]:
    """Videos played so many times slower at the same sampling rate, or with only every so many frames sampled."""

    def change(take: Take) -> Take:
        edges_s, embeddings = take.frames.edges_s, np.repeat(take.frames.embeddings, slower, axis=0)
        edges_s = slower * np.interp(np.arange(len(embeddings) + 1) / slower, np.arange(len(edges_s)), edges_s)
        middles_s = ((edges_s[:-1] + edges_s[1:]) / 2)[::every]
        truth = [replace(span, start_s=span.start_s * slower, end_s=span.end_s * slower) for span in take.truth]
        return Take(take.name, truth, Frames(frame_edges(middles_s, edges_s[-1]), embeddings[::every]))

    return [replace(case, takes=[change(take) for take in case.takes]) for case in cases]
