"""The alignment figures of docs/training.md, and its plot of F1 against the number of labelled videos.

    python -m benchmarks.accuracy.trained [--plot docs/images/learning-curve.png]

Videos give embeddings only; trained_features measures the other features.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.accuracy import trained_folds as folds
from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.material import Material, parse_arguments
from benchmarks.accuracy.measure import equal_slices_f1, scores, table
from benchmarks.accuracy.trained_folds import cross_validate, mean_f1, predict, subjects_of

COUNTS = (1, 2, 4)


def learning_curve(material: Material, case: Case) -> list[list[float]]:
    """For each number of labelled videos: the F1 on the other videos, for every choice of the labelled ones."""
    subjects = subjects_of(material, [case])

    def f1(labelled: tuple[int, ...]) -> float:
        others = [each for index, each in enumerate(subjects) if index not in labelled]
        return mean_f1(predict(material, [subjects[index].recording for index in labelled], others))

    choices = (combinations(range(len(subjects)), count) for count in range(1, len(subjects)))
    return [[scores(material.encode([case])).f1], *([f1(labelled) for labelled in each] for each in choices)]


def plot(curve: list[list[float]], equal_slices: float, path: Path) -> None:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes, counts = figure.subplots(), range(len(curve))
    axes.plot(counts, [np.mean(each) for each in curve], marker="o", label="stepalign: mean and range")
    axes.vlines(counts, [min(each) for each in curve], [max(each) for each in curve])
    axes.axhline(equal_slices, color="0.5", linestyle="--", label="equal slices")
    axes.set(
        title="hand_wash", xlabel="labelled videos (0 is zero_shot)", ylabel="F1 on the other videos", ylim=(0.4, 1)
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def by_person(material: Material, name: str, row: list[Case]) -> list:
    subjects = subjects_of(material, row)
    teachings = [*map(folds.steps_of_a_few, COUNTS), folds.steps_only]
    return [
        name,
        scores(material.encode(row)).f1,
        *(mean_f1(cross_validate(material, subjects, each)) for each in teachings),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/learning-curve.png"))
    material, args = parse_arguments(parser)
    (washing,) = (case for case in material.fixed_camera if case.recipe == "hand_wash")
    curve = learning_curve(material, washing)
    plot(curve, equal_slices_f1(washing), args.plot)
    table(["labelled videos", *range(len(curve))], [["hand_wash", *(float(np.mean(each)) for each in curve)]])
    sets = {"EGTEA's true segments": material.egtea, "BEOID's true segments": material.beoid, "reels": material.reels}
    table(["labelled recordings a recipe", 0, *COUNTS, "all"], (by_person(material, *row) for row in sets.items()))
    reels = subjects_of(material, material.reels)
    labels = {"steps and objects": folds.everything, "objects": folds.objects_only}
    table(
        ["reels, labelled with", "F1"],
        ([name, mean_f1(cross_validate(material, reels, each))] for name, each in labels.items()),
    )


if __name__ == "__main__":
    main()
