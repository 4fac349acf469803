"""How the templates show steps and times."""

from collections import defaultdict
from itertools import groupby

from stepalign.core.spans import Span

# All are light enough to carry a dark number, and neighbours differ in lightness as well as hue.
COLOURS = ("#6ea8fe", "#ffb454", "#4fcf97", "#ff8fa3", "#b79cff", "#ecd94f", "#4fd1e0", "#d9a06f", "#a9dc6c", "#ee94e6")
NAMED_RUNS = 4


def colour(step: int) -> str:
    return COLOURS[(step - 1) % len(COLOURS)]


def length_of_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def named_steps(numbers: list[int]) -> str:
    """Rising numbers as `step 2`, `steps 3, 5`, `steps 1, 4-9` or `steps 1, 3, 5 and 6 more`."""
    runs: list[list[int]] = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        runs += [run] if len(run) > 2 else [[number] for number in run]
    shown = runs if len(runs) <= NAMED_RUNS else runs[: NAMED_RUNS - 1]
    names = ", ".join(f"{run[0]}\N{EN DASH}{run[-1]}" if len(run) > 1 else str(run[0]) for run in shown)
    more = len(numbers) - sum(map(len, shown))
    return f"{'steps' if len(numbers) > 1 else 'step'} {names}" + (f" and {more} more" if more else "")


def paths_by_step(spans: list[Span]) -> list[tuple[int, str]]:
    """One SVG path a step, in seconds, so that a page stays small however many spans there are."""
    paths: dict[int, str] = defaultdict(str)
    for span in spans:
        if span.step > 0:
            paths[span.step] += f"M{span.start_s:.2f} 0H{span.end_s:.2f}V1H{span.start_s:.2f}z"
    return list(paths.items())
