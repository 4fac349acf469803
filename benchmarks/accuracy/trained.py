"""The alignment figures of docs/training.md, and its plot of F1 against the number of labelled videos.

    python -m benchmarks.accuracy.trained [--plot docs/images/learning-curve.png]

The reels give embeddings only. Their motion is a pan whose speed gives away each action's length.
"""

import argparse
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.accuracy import trained_folds as folds
from benchmarks.accuracy.material import parse_arguments
from benchmarks.accuracy.trained_folds import Results, Subject, cross_validate, mean_f1, subjects_of
from benchmarks.accuracy.zero_shot import table
from stepalign.common.spans import steps_at
from stepalign.evidence.table import Evidence

COUNTS = (1, 2, 4)
SCALES = (0.25, 0.5, 1, 2, 4)
CONFIDENCES = (0, 0.4, 0.6, 0.8, 1)


def zero_shot(subjects: list[Subject]) -> Results:
    return [(each, each.start.evidence) for each in subjects if each.take.steps]


def held_out_f1(results: Results) -> float:
    """Each recipe, with the weight of the learnt evidence that does best on the other recipes."""

    def scaled(base: Evidence, learnt: Evidence, scale: float) -> Evidence:
        return replace(learnt, scores=base.scores + scale * (learnt.scores - base.scores))

    f1 = np.array([[each.f1(scaled(each.start.evidence, learnt, s)) for s in SCALES] for each, learnt in results])
    recipes = np.array([each.recipe for each, _ in results])
    return float(np.mean([row[f1[recipes != own].mean(axis=0).argmax()] for row, own in zip(f1, recipes, strict=True)]))


def reliability(results: Results) -> list[str]:
    """For each band of confidence: the mean confidence, and the share of the time in it that was right."""
    ticks = []
    for subject, evidence in results:
        for span in subject.spans(evidence):
            truth = steps_at(subject.take.truth, np.arange(span.start_s + 0.05, span.end_s, 0.1))
            ticks += [(span.confidence, step == span.step) for step in truth if step >= 0]
    pairs = np.array(ticks)
    band = np.digitize(pairs[:, 0], CONFIDENCES[1:-1])
    chosen = [pairs[band == index] for index in range(len(CONFIDENCES) - 1)]
    return ["{:.2f} / {:.2f}".format(*each.mean(axis=0)) if len(each) else "" for each in chosen]


def plot(curves: dict[str, list[float]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    ticks = ["0\n(zero_shot)", *map(str, COUNTS), "all of the\ntraining folds"]
    for name, f1 in curves.items():
        axes.plot(ticks, f1, marker="o", label=name)
    axes.set(xlabel="videos with step labels, for each recipe", ylabel="F1 on people left out")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default=Path("learning-curve.png"))
    parser.add_argument("--only", choices=["reels", "tables"])
    material, args = parse_arguments(parser)
    sets = {}
    if args.only != "tables":
        sets["reels"] = subjects_of(material, material.reels)
    if args.only != "reels":
        sets["EGTEA's true segments"] = subjects_of(material, material.egtea)
        sets["BEOID's true segments"] = subjects_of(material, material.beoid)
    results = {(name, "steps"): cross_validate(material, each, folds.steps_only) for name, each in sets.items()}
    if reels := sets.get("reels"):
        results["reels", "steps and objects"] = cross_validate(material, reels, folds.everything)
        results["reels", "objects"] = cross_validate(material, reels, folds.objects_only)
    baseline = {name: mean_f1(zero_shot(each)) for name, each in sets.items()}
    table(
        ["input", "labels", "zero_shot F1", "trained F1", "held out"],
        ([*row, baseline[row[0]], mean_f1(each), held_out_f1(each)] for row, each in results.items()),
    )
    bands = [f"{low} to {high}" for low, high in pairwise(CONFIDENCES)]
    table(["confidence / right", *bands], ([name, *reliability(results[name, "steps"])] for name in sets))
    curves = {
        name: [
            baseline[name],
            *(mean_f1(cross_validate(material, each, folds.steps_of_a_few(count))) for count in COUNTS),
            mean_f1(results[name, "steps"]),
        ]
        for name, each in sets.items()
        if not name.startswith("BEOID")
    }
    table(["labelled videos a recipe", 0, *COUNTS, "all"], ([name, *f1] for name, f1 in curves.items()))
    plot(curves, args.plot)


if __name__ == "__main__":
    main()
