"""The figures of zero_shot on segments tables in docs/results.md, as Markdown tables.

    python -m benchmarks.accuracy.tables

"Held out" aligns each recipe with the constants that were fitted without it.
"""

import argparse

from benchmarks.accuracy import cases
from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.material import Material, parse_arguments
from benchmarks.accuracy.measure import claimed, scores, shipped, table
from benchmarks.accuracy.tune_tables import held_out


def accuracy(material: Material, name: str, row: list[Case], order: float = 1) -> list:
    encoded = material.encode(row)
    return [name, *scores(encoded, held_out, order)[:3], scores(encoded, shipped, order).f1]


def main() -> None:
    material, _ = parse_arguments(argparse.ArgumentParser(description=__doc__))
    egtea, beoid = material.egtea, material.beoid
    rows = [
        ("EGTEA", egtea),
        ("EGTEA, alone", cases.alone(egtea)),
        ("BEOID", beoid),
        ("BEOID, alone", cases.alone(beoid)),
        ("EGTEA, no verbs", cases.without_verbs(egtea)),
        ("EGTEA, a table of one step's actions", cases.showing_one_step(egtea)),
        ("EGTEA, a recipe of one step", cases.asking_for_one_step(egtea)),
        ("EGTEA, steps listed in random order", cases.shuffled(egtea)),
        ("the same with `order: 0`", cases.shuffled(egtea), 0),
    ]
    header = ["", "held out: precision", "recall", "F1", "as shipped: F1"]
    table(header, (accuracy(material, *row) for row in rows), digits=3)
    wrong = {"EGTEA's tables, BEOID's steps": (egtea, beoid), "BEOID's tables, EGTEA's steps": (beoid, egtea)}
    table(
        ["", "held out: share of time given to steps"],
        ([name, claimed(material.encode(cases.against(*pair)), held_out)] for name, pair in wrong.items()),
    )


if __name__ == "__main__":
    main()
