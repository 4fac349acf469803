"""Fit the calibration of `confidence`, and draw its reliability curve.

    python -m benchmarks.accuracy.calibration [--picture docs/images/reliability.png]

Each point of the curve is held out twice over: its recipe took part neither in the tuning nor in the calibration.
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize

from benchmarks.accuracy import cases
from benchmarks.accuracy.material import Encoded, parse_arguments
from benchmarks.accuracy.tune import FOLDS, held_out
from benchmarks.accuracy.zero_shot import table
from stepalign.alignment.confidence import Calibration
from stepalign.alignment.decode import infer, spans_of
from stepalign.common.spans import UNSCORED, steps_at

BINS = 8
POINTS_A_SPAN = 50


def outcomes(encoded: list[Encoded]) -> np.ndarray:
    """A row for each span that was found: its fold, its probability, and the share of it that is right."""
    rows = []
    for each in encoded:
        constants = held_out(each.case.recipe)
        fold = [each.case.recipe in recipes for recipes in FOLDS].index(True)
        found = infer(each.evidence(constants), each.lookalikes, constants.decoder)
        for take, belief in zip(each.case.takes, found, strict=True):
            for span in spans_of(belief, Calibration()):
                near = [true for true in take.truth if true.start_s < span.end_s and true.end_s > span.start_s]
                true = steps_at(near, np.linspace(span.start_s, span.end_s, POINTS_A_SPAN + 2)[1:-1])
                if (true != UNSCORED).any():
                    rows.append((fold, span.confidence, np.mean(true[true != UNSCORED] == span.step)))
    return np.array(rows)


def fit(rows: np.ndarray) -> Calibration:
    logits, right = np.log(rows[:, 1] / (1 - rows[:, 1])), rows[:, 2]

    def loss(line: np.ndarray) -> float:
        fitted = line[0] * logits + line[1]
        return np.mean(np.logaddexp(0, fitted) - right * fitted)

    return Calibration(*minimize(loss, [1, 0]).x.round(2).tolist())


def curve(confidence: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Mean confidence and mean share right, in bins that hold equally many spans."""
    return np.array(
        [(confidence[part].mean(), right[part].mean()) for part in np.array_split(confidence.argsort(), BINS)]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=Path("docs/images/reliability.png"))
    material, args = parse_arguments(parser)
    sources = {"Segments tables": material.egtea + material.beoid, "Reels": material.reels}
    figure, report = Figure(figsize=(8, 4), layout="constrained"), []
    for axes, (name, together) in zip(figure.subplots(1, 2, sharey=True), sources.items(), strict=True):
        rows = outcomes(material.encode(together + cases.alone(together)))
        without = [fit(rows[rows[:, 0] != fold]) for fold in range(len(FOLDS))]
        confidence = np.array([without[int(fold)].confidence(probability) for fold, probability, _ in rows])
        raw, calibrated = curve(rows[:, 1], rows[:, 2]), curve(confidence, rows[:, 2])
        report.append([name, len(rows), *(np.abs(np.diff(points)).mean() for points in (raw, calibrated)), fit(rows)])
        axes.plot([0, 1], [0, 1], color="0.8")
        axes.plot(*raw.T, "s--", color="0.5", label="the chain's probability")
        axes.plot(*calibrated.T, "o-", label="confidence")
        axes.set(title=name, xlabel="stated", ylabel="share of the span that is right", xlim=(0, 1.02), ylim=(0, 1))
        axes.legend(loc="upper left")
    figure.savefig(args.picture, dpi=100)
    table(["", "spans", "mean error before", "after", "fitted on all"], report)


if __name__ == "__main__":
    main()
