"""Every figure of zero_shot in docs/results.md, as Markdown tables.

    python -m benchmarks.accuracy.zero_shot

"Held out" aligns each recipe with the constants that were fitted without it.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from benchmarks.accuracy import cases
from benchmarks.accuracy.cases import Case, Take
from benchmarks.accuracy.material import Constants, Encoded, Material, parse_arguments
from benchmarks.accuracy.tune import held_out
from stepalign.common.spans import Span
from stepalign.scores.measures import Scores, mean, score_video

Choice = Callable[[str], Constants]


def shipped(_: str) -> Constants:
    return Constants()


def results(encoded: Iterable[Encoded], constants: Choice, order: float = 1) -> Iterator[tuple[Take, list[Span]]]:
    for each in encoded:
        yield from zip(each.case.takes, each.align(constants(each.case.recipe), order), strict=True)


def scores(encoded: Iterable[Encoded], constants: Choice, order: float = 1) -> Scores:
    return mean(score_video(take.truth, found) for take, found in results(encoded, constants, order) if take.steps)


def table(header: Sequence[str], rows: Iterable[Sequence]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|", flush=True)


def accuracy(material: Material, name: str, row: list[Case], order: float = 1) -> list:
    encoded = material.encode(row)
    return [name, *scores(encoded, shipped, order)[:3], *scores(encoded, held_out, order)[:3]]


def claimed(material: Material, name: str, row: list[Case]) -> list:
    def share(constants: Choice) -> float:
        pairs = list(results(encoded, constants))
        given_s = sum(span.duration_s for _, found in pairs for span in found)
        return given_s / sum(span.duration_s for take, _ in pairs for span in take.truth)

    encoded = material.encode(row)
    return [name, share(shipped), share(held_out)]


def skipping(material: Material, name: str, row: list[Case]) -> list:
    """With held-out constants, over three draws of the step to cut."""
    varied = [case for seed in range(3) for case in cases.with_a_step_cut_out(row, seed)]
    cuts = [cut for case in varied for cut in case.left_out]
    wrongly_s, present = [], []
    for cut, (take, found) in zip(cuts, results(material.encode(varied), held_out), strict=True):
        wrongly_s.append(sum(span.duration_s for span in found if span.step == cut))
        present += [any(span.step == step for span in found) for step in take.steps]
    wrongly_s = np.array(wrongly_s)
    return [name, len(cuts), np.mean(wrongly_s == 0), f"{np.median(wrongly_s[wrongly_s > 0]):.1f}", np.mean(present)]


def main() -> None:
    material, _ = parse_arguments(argparse.ArgumentParser(description=__doc__))
    egtea, beoid, reels = material.egtea, material.beoid, material.reels
    sets = {"EGTEA": egtea, "BEOID": beoid, "reels": reels}
    header = ["", "precision", "recall", "F1", "held out: precision", "recall", "F1"]
    together_and_alone = [
        row for name, each in sets.items() for row in ((name, each), (f"{name}, alone", cases.alone(each)))
    ]
    table(header, (accuracy(material, *row) for row in together_and_alone))

    variations = [
        ("EGTEA, no verbs", cases.without_verbs(egtea)),
        ("EGTEA, a table of one step's actions", cases.showing_one_step(egtea)),
        ("EGTEA, a recipe of one step", cases.asking_for_one_step(egtea)),
        ("EGTEA, steps listed in random order", cases.shuffled(egtea)),
        ("the same with `order: 0`", cases.shuffled(egtea), 0),
        ("reels, a video of one step", cases.showing_one_step(reels)),
        ("reels, a recipe of one step", cases.asking_for_one_step(reels)),
        ("reels, steps listed in random order", cases.shuffled(reels)),
        ("the same with `order: 0`", cases.shuffled(reels), 0),
        ("reels, 1 frame a second", cases.resampled(reels, every=2)),
        ("reels, 10 times slower", cases.resampled(reels, slower=10)),
    ]
    table(header, (accuracy(material, *row) for row in variations))

    pizza = [case for case in reels if case.recipe == "Pizza"]
    wrong = [
        *(
            (f"pizza reels, {case.recipe} steps", cases.against(pizza, [case]))
            for case in beoid
            if case.recipe in ("Printer", "Door", "Treadmill")
        ),
        ("all reels, all BEOID's steps", cases.against(reels, beoid)),
        ("EGTEA's tables, all BEOID's steps", cases.against(egtea, beoid)),
        ("BEOID's tables, all EGTEA's steps", cases.against(beoid, egtea)),
        (
            "all reels, the steps of the other dishes",
            [case for own in reels for case in cases.against([own], [other for other in reels if other is not own])],
        ),
    ]
    table(["", "share of time given to steps", "held out"], (claimed(material, *row) for row in wrong))

    header = ["", "cuts", "cut step not found", "otherwise, median seconds given to it", "other steps found"]
    table(header, (skipping(material, *row) for row in sets.items()))


if __name__ == "__main__":
    main()
