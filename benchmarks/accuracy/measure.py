"""Aligning cases with chosen constants, scoring them, and printing the figures."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from benchmarks.accuracy.cases import Case, Take
from benchmarks.accuracy.material import Constants, Encoded
from stepalign.alignment.judge import Decoded
from stepalign.core.spans import Span
from stepalign.outputs.scores.measures import Scores, mean, score_video

Choice = Callable[[str], Constants]
"""The constants for a recipe."""


def shipped(_: str) -> Constants:
    return Constants()


def results(
    encoded: Iterable[Encoded], constants: Choice = shipped, order: float = 1
) -> Iterator[tuple[Take, Decoded]]:
    for each in encoded:
        yield from zip(each.case.takes, each.decode(constants(each.case.recipe), order), strict=True)


def scores(encoded: Iterable[Encoded], constants: Choice = shipped, order: float = 1) -> Scores:
    """The mean over recordings."""
    return mean(
        score_video(take.truth, found.spans) for take, found in results(encoded, constants, order) if take.steps
    )


def claimed(encoded: Iterable[Encoded], constants: Choice = shipped) -> float:
    """The share of the labelled time that is given to steps."""
    pairs = list(results(encoded, constants))
    given_s = sum(span.duration_s for _, found in pairs for span in found.spans)
    return given_s / sum(span.duration_s for take, _ in pairs for span in take.truth)


def equal_slices_f1(case: Case) -> float:
    def f1(take: Take) -> float:
        edges_s = np.linspace(0, take.frames.edges_s[-1], len(case.steps) + 1)
        return score_video(take.truth, [Span(edges_s[n - 1], edges_s[n], n) for n in range(1, len(edges_s))]).f1

    return float(np.mean([f1(take) for take in case.takes if take.steps]))


def table(header: Sequence[str], rows: Iterable[Sequence], digits: int = 2) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        cells = (f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
