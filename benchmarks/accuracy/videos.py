"""The figures of zero_shot on video in docs/results.md, as Markdown tables.

    python -m benchmarks.accuracy.videos

"Held out" is leave-one-task-out. Settings are drawn at random, each constant between half and twice its shipped value,
and each task is aligned with the setting that does best on all the other tasks.
"""

import argparse
from dataclasses import asdict, replace

import numpy as np

from benchmarks.accuracy import cases
from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.material import Constants, Encoded, Material, parse_arguments
from benchmarks.accuracy.measure import Choice, claimed, equal_slices_f1, scores, shipped, table

SETTINGS = 100
UNFINISHED = ("mug_cake", "pour_over")
ELSEWHERE = "solvent"
"""A laboratory, whose footage stands for idle time in the other tasks."""


def drawn_settings() -> list[Constants]:
    random, usual = np.random.default_rng(0), Constants()

    def varied(constants):
        return replace(
            constants, **{name: value * 2 ** random.uniform(-1, 1) for name, value in asdict(constants).items()}
        )

    return [
        replace(usual, frames=varied(usual.frames), decoder=replace(usual.decoder, video=varied(usual.decoder.video)))
        for _ in range(SETTINGS)
    ]


def leave_one_task_out(tasks: list[Encoded]) -> Choice:
    settings = drawn_settings()
    f1 = np.array([[scores([task], lambda _, each=each: each).f1 for each in settings] for task in tasks])
    recipes = np.array([task.case.recipe for task in tasks])
    return lambda recipe: settings[f1[recipes != recipe].mean(axis=0).argmax()]


def accuracy(material: Material, held_out: Choice, name: str, row: list[Case], order: float = 1) -> list:
    """Each figure is a mean over tasks."""
    tasks = material.encode(case for case in row if any(take.steps for take in case.takes))
    by_task = [
        [equal_slices_f1(task.case), *(scores([task], choice, order).f1 for choice in (held_out, shipped))]
        for task in tasks
    ]
    return [name, *np.mean(by_task, axis=0).tolist()]


def variations(material: Material) -> list[tuple]:
    finished = [case for case in material.first_person if case.recipe not in UNFINISHED]
    (elsewhere,) = (case.takes[0] for case in finished if case.recipe == ELSEWHERE)
    at_home = [case for case in finished if case.recipe != ELSEWHERE]
    return [
        ("as they are", finished),
        ("the first half only", cases.excerpts(finished, 0, 0.5)),
        ("the first third missing", cases.excerpts(finished, 1 / 3, 1)),
        ("a step added that nobody did", cases.with_a_step_never_done(finished)),
        ("two steps swapped", cases.with_a_swap(finished)),
        ("steps listed in random order", cases.shuffled(finished)),
        ("the same with `order: 0`", cases.shuffled(finished), 0),
        ("in five times as much frozen picture", cases.with_idle_time(finished, 5)),
        ("in five times as much other footage", cases.with_idle_time(at_home, 5, elsewhere)),
        ("ten times as slow", cases.resampled(finished, slower=10)),
        ("one frame a second", cases.resampled(finished, every=2)),
        ('steps that say only "Step 1", "Step 2", ...', cases.without_text(finished)),
        ("a recipe of one step", cases.asking_for_one_step(finished * 3)),
        ("a video of one step", cases.showing_one_step(finished * 3)),
    ]


def main() -> None:
    material, _ = parse_arguments(argparse.ArgumentParser(description=__doc__))
    real, header = material.first_person + material.fixed_camera, ["F1", "equal slices", "held out", "as shipped"]
    held_out = leave_one_task_out(material.encode(real))
    rows = [
        ("first person", material.first_person),
        ("fixed camera", material.fixed_camera),
        *((case.recipe, [case]) for case in real),
        ("hand_wash, each video alone", cases.alone(case for case in real if len(case.takes) > 1)),
    ]
    table(header, (accuracy(material, held_out, *row) for row in rows))
    table(header, (accuracy(material, held_out, *row) for row in variations(material)))
    table(
        ["staged", "F1"], ([name, scores(material.encode(getattr(material, name))).f1] for name in ("reels", "example"))
    )
    wrong = {
        "real videos, BEOID's tasks outside the kitchen": cases.against(real, material.unrelated),
        "reels, the steps of the other dishes": [
            case
            for own in material.reels
            for case in cases.against([own], [each for each in material.reels if each is not own])
        ],
    }
    table(["", "share of time given to steps"], ([name, claimed(material.encode(row))] for name, row in wrong.items()))


if __name__ == "__main__":
    main()
