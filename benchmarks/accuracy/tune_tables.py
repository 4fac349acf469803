"""Fit the constants for segments tables: once on all recipes, and once without each fold of recipes.

    python -m benchmarks.accuracy.tune_tables

It writes constants.json. The fit on all recipes is then copied into evidence/ and alignment/, which a test checks.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.accuracy import cases
from benchmarks.accuracy.material import Constants, Encoded, Material, parse_arguments
from stepalign.alignment.chain import ChainConstants
from stepalign.alignment.decode import DecoderConstants, infer_tables
from stepalign.alignment.votes import AdaptConstants
from stepalign.core.spans import steps_at
from stepalign.evidence.known_actions import ActionConstants

FITTED = Path(__file__).with_name("constants.json")
FOLDS = (
    ("BaconAndEggs", "GreekSalad", "Desk", "Door"),
    ("Cheeseburger", "TurkeySandwich", "Pizza", "Printer", "Row"),
    ("ContinentalBreakfast", "PastaSalad", "Sink", "Treadmill"),
)
START = {
    "actions": asdict(ActionConstants(4, 3, 3, 2, 2, -2, -1, 0.3, 30, 0.2)),
    "chain": asdict(ChainConstants(0.3, 1, 0.3, 0.3, 0.8, 0.3, 0.05, 0.02, 0.5, 0.2, 0.2, 0.02)),
    "votes": asdict(AdaptConstants(10, 1, 1, 1, 0.1, 0.3, -1)),
}
PROBE, RATE, PULL_TO_START = 0.12, 0.02, 0.003
FORCED_STEP_COST = 0.1
PRECISION_SHARE = 0.55
"""In the F-measure that is raised: a wrong claim costs a little more than a miss."""

Table = dict[str, dict[str, float]]


def constants_of(table: Table) -> Constants:
    decoder = DecoderConstants(chain=ChainConstants(**table["chain"]), votes=AdaptConstants(**table["votes"]))
    return Constants(actions=ActionConstants(**table["actions"]), decoder=decoder)


def held_out(recipe: str) -> Constants:
    """Fitted without this recipe."""
    fold = next(index for index, recipes in enumerate(FOLDS) if recipe in recipes)
    return constants_of(json.loads(FITTED.read_bytes())["without_fold"][fold])


def moved(offsets: np.ndarray) -> Table:
    """Biases move by addition, and the rest by a factor."""
    each = iter(offsets.tolist())
    return {
        group: {
            name: float(f"{value + 2 * next(each) if name == 'bias' else value * np.exp(next(each)):.3g}")
            for name, value in values.items()
        }
        for group, values in START.items()
    }


@dataclass
class Goal:
    encoded: Encoded
    worth: float

    @cached_property
    def truths(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each take: the true step of each segment, and its scored seconds."""
        pairs = zip(self.encoded.case.takes, self.encoded.evidence(Constants()), strict=True)
        steps = [(steps_at(take.truth, (each.start_s + each.end_s) / 2), each) for take, each in pairs]
        return [(true, (each.end_s - each.start_s) * (true >= 0)) for true, each in steps]

    def value(self, constants: Constants) -> float:
        """A smooth F-measure, summed over the takes. One that holds no step counts its unclaimed share instead."""
        total, found = 0.0, infer_tables(self.encoded.evidence(constants), self.encoded.similar_rows, constants.decoder)
        for belief, (true, seconds) in zip(found, self.truths, strict=True):
            choice = belief.posterior**3 / (belief.posterior**3).sum(axis=1, keepdims=True)
            claimed, wanted = seconds @ (1 - choice[:, 0]), seconds @ (true > 0)
            correct = seconds @ (choice[np.arange(len(true)), true] * (true > 0))
            for step in self.encoded.case.left_out:
                total -= FORCED_STEP_COST * choice[:, step].max()
            if wanted:
                total += correct / (PRECISION_SHARE * claimed + (1 - PRECISION_SHARE) * wanted)
            else:
                total += 1 - claimed / max(seconds.sum(), 1)
        return self.worth * total


def goals(material: Material, left_out: Sequence[str]) -> list[Goal]:
    """Each row's worth is spread evenly over its recordings."""
    egtea, beoid = (
        [case for case in group if case.recipe not in left_out] for group in (material.egtea, material.beoid)
    )
    elsewhere = [case for case in material.unrelated if case.recipe not in left_out]
    rows = [
        (0.6, egtea),
        (0.2, cases.alone(egtea)),
        (0.08, cases.with_a_step_cut_out(cases.alone(egtea))),
        (0.12, beoid),
        (0.05, cases.alone(beoid)),
        (0.05, cases.showing_one_step(egtea)),
        (0.05, cases.against(cases.alone(egtea)[::8], elsewhere)),
    ]
    return [
        Goal(each, worth / sum(len(case.takes) for case in row)) for worth, row in rows for each in material.encode(row)
    ]


def fit(all_goals: list[Goal], rounds: int) -> Table:
    """Gradient ascent with Adam. Each case's gradient is estimated along a random direction of its own."""
    random = np.random.default_rng(0)
    offsets, momentum, power, path = np.zeros(sum(map(len, START.values()))), 0.0, 0.0, []
    for done in range(1, rounds + 1):
        gradient = -2 * PULL_TO_START * offsets
        for goal in all_goals:
            # Cases that are worth little are visited less often, and then count for more.
            if random.random() < (often := min(1, 25 * goal.worth * len(goal.truths))):
                probe = PROBE * random.choice([-1, 1], len(offsets))
                ahead, behind = (goal.value(constants_of(moved(offsets + side))) for side in (probe, -probe))
                gradient += (ahead - behind) * probe / (2 * PROBE**2 * often)
        momentum, power = 0.8 * momentum + 0.2 * gradient, 0.98 * power + 0.02 * gradient**2
        offsets = offsets + RATE * momentum / np.sqrt(power / (1 - 0.98**done) + 1e-12)
        path.append(offsets)
    return moved(np.mean(path[-rounds // 2 :], axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=250)
    material, args = parse_arguments(parser)
    shipped, *without_fold = (fit(goals(material, left_out), args.rounds) for left_out in ((), *FOLDS))
    FITTED.write_text(json.dumps({"all": shipped, "without_fold": without_fold}, indent=1) + "\n")


if __name__ == "__main__":
    main()
