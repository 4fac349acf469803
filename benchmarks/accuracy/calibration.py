"""Fit the probabilities of steps and the confidence of spans, count the verdicts, and draw the reliability curves.

    python -m benchmarks.accuracy.calibration [--picture docs/images/reliability.png]

Every figure is leave-one-task-out: a task's probabilities come from a fit to the other tasks. The fits on all tasks
are printed last, and are copied into alignment/calibration.py.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize

from benchmarks.accuracy import cases
from benchmarks.accuracy.cases import Case, Take
from benchmarks.accuracy.material import Material, parse_arguments
from benchmarks.accuracy.measure import Choice, shipped, table
from benchmarks.accuracy.tune_tables import held_out
from stepalign.alignment.belief import Belief
from stepalign.alignment.calibration import calibration_for, related, sigmoid, span_features, step_features
from stepalign.alignment.judge import UNSURE_FROM, runs, verdict_at
from stepalign.alignment.verdicts import DONE, NOT_SEEN, UNSURE
from stepalign.core.spans import UNSCORED, steps_at

BINS = 6
LEAST_PERFORMED_S = 1.5
"""A step that a video has less of is not counted."""
UNRELATED = "another task's steps"


@dataclass(frozen=True)
class Outcome:
    variation: str
    recipe: str
    features: np.ndarray
    truth: float
    related: float


def step_outcomes(take: Take, belief: Belief) -> Iterator[tuple]:
    for step, features in enumerate(step_features(belief), 1):
        seconds = sum(span.duration_s for span in take.truth if span.step == step)
        if not take.frames or not 0 < seconds < LEAST_PERFORMED_S:
            yield features, float(seconds > 0), related(belief.evidence)


def span_outcomes(take: Take, belief: Belief) -> Iterator[tuple]:
    evidence = belief.evidence
    truth = steps_at(take.truth, (evidence.start_s + evidence.end_s) / 2)
    for step, run in runs(belief, calibration_for(evidence).presence(belief) >= UNSURE_FROM):
        if len(scored := truth[run][truth[run] != UNSCORED]):
            yield span_features(belief, step, run), np.mean(scored == step), related(evidence)


def variations(whole: list[Case], unrelated: list[Case]) -> dict[str, list[Case]]:
    return {
        "whole": whole,
        "a step added that nobody did": cases.with_a_step_never_done(whole),
        "the first half only": cases.excerpts(whole, 0, 0.5),
        "a step cut out": cases.with_a_step_cut_out(whole),
        UNRELATED: cases.against(whole, unrelated),
    }


def outcomes(material: Material, by_name: dict[str, list[Case]], constants: Choice) -> tuple[list[Outcome], ...]:
    """Those of steps, and those of spans."""
    steps, spans = [], []
    for name, row in by_name.items():
        for each in material.encode(row):
            for take, belief in zip(each.case.takes, each.beliefs(constants(each.case.recipe)), strict=True):
                steps += [Outcome(name, each.case.recipe, *outcome) for outcome in step_outcomes(take, belief)]
                spans += [Outcome(name, each.case.recipe, *outcome) for outcome in span_outcomes(take, belief)]
    return steps, spans


def fit(rows: list[Outcome]) -> np.ndarray:
    """A logistic regression, on recordings of the right task."""
    rows = [each for each in rows if each.variation != UNRELATED]
    features, truth = np.array([each.features for each in rows]), np.array([each.truth for each in rows])

    def loss(weights: np.ndarray) -> float:
        return np.mean(np.logaddexp(0, features @ weights) - truth * (features @ weights))

    return minimize(loss, np.zeros(features.shape[1])).x.round(2)


def held_out_probabilities(rows: list[Outcome]) -> np.ndarray:
    fits = {recipe: fit([each for each in rows if each.recipe != recipe]) for recipe in {each.recipe for each in rows}}
    return np.array([each.related * sigmoid(each.features @ fits[each.recipe]) for each in rows])


def curve(rows: list[Outcome]) -> np.ndarray:
    """Mean probability and mean truth, in bins that hold equally many."""
    rows = [each for each in rows if each.variation != UNRELATED]
    stated, truth = held_out_probabilities(rows), np.array([each.truth for each in rows])
    return np.array([(stated[part].mean(), truth[part].mean()) for part in np.array_split(stated.argsort(), BINS)])


def verdict_rows(rows: list[Outcome]) -> Iterator[list]:
    verdicts = np.array([verdict_at(each) for each in held_out_probabilities(rows)])
    groups: dict[str, Callable[[Outcome], bool]] = {"performed": lambda each: each.truth == 1}
    for name in dict.fromkeys(each.variation for each in rows):
        groups[f"absent: {name}"] = lambda each, name=name: not each.truth and each.variation == name
    for name, belongs in groups.items():
        if len(own := verdicts[[belongs(each) for each in rows]]):
            yield [name, len(own), *(float(np.mean(own == verdict)) for verdict in (DONE, UNSURE, NOT_SEEN))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=Path("docs/images/reliability.png"))
    material, args = parse_arguments(parser)
    videos = [cases.alone([case])[0] for case in material.first_person + material.fixed_camera]
    tables = variations(material.egtea + material.beoid, []) | {
        UNRELATED: cases.against(material.egtea, material.unrelated)
    }
    sources = {
        "real video": outcomes(material, variations(videos, material.unrelated), shipped),
        "segments tables": outcomes(material, tables, held_out),
    }
    figure, report = Figure(figsize=(8, 4), layout="constrained"), []
    for axes, (name, (steps, spans)) in zip(figure.subplots(1, 2, sharey=True), sources.items(), strict=True):
        table([name, "steps", DONE, UNSURE, NOT_SEEN], verdict_rows(steps))
        axes.plot([0, 1], [0, 1], color="0.8")
        for kind, rows, style in (("a step's probability", steps, "o-"), ("a span's confidence", spans, "s--")):
            axes.plot(*(points := curve(rows)).T, style, label=kind)
            report.append([name, kind, float(np.abs(np.diff(points)).mean()), fit(rows).tolist()])
        axes.set(title=name, xlabel="stated", ylabel="share that is right", xlim=(0, 1.02), ylim=(0, 1.02))
        axes.legend(loc="upper left")
    figure.savefig(args.picture, dpi=100)
    table(["", "", "mean distance from the diagonal", "fitted on all"], report)


if __name__ == "__main__":
    main()
