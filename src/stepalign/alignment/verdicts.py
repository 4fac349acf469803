"""verdicts.csv, which says of each step of each video whether it was done."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stepalign.alignment.table import join_tables, read_rows, read_steps
from stepalign.common.tables import write_table

DONE, UNSURE, NOT_SEEN = "done", "unsure", "not_seen"
COLUMNS = ("video", "step", "verdict", "probability", "text")


@dataclass(frozen=True)
class Verdict:
    verdict: str
    """`done`, `unsure` or `not_seen`. A step has times unless it is `not_seen`."""
    probability: float | None
    """That the step was done. None from a method that does not judge this."""


def write_verdicts(
    path: Path | str, verdicts_by_video: Mapping[str, Sequence[Verdict]], steps: Sequence[str], steps_table: Path | str
) -> None:
    """Videos go by name. The steps table, as it was written, settles which steps are `not_seen`."""
    found = read_steps(steps_table)
    rows = []
    for video, verdicts in verdicts_by_video.items():
        timed = {span.step for span in found.get(video, [])}
        for step, (verdict, text) in enumerate(zip(verdicts, steps, strict=True), 1):
            probability = "" if verdict.probability is None else f"{verdict.probability:.3f}"
            rows.append((video, step, _agreeing(verdict.verdict, step in timed), probability, text))
    write_table(path, COLUMNS, rows)


def _agreeing(verdict: str, has_time: bool) -> str:
    if not has_time:
        return NOT_SEEN
    return DONE if verdict == DONE else UNSURE


def write_unjudged(path: Path | str, videos: Iterable[str], steps: Sequence[str], steps_table: Path | str) -> None:
    """For a method that places steps without judging whether they were done: one with time is `unsure`."""
    write_verdicts(path, dict.fromkeys(videos, [Verdict(UNSURE, None)] * len(steps)), steps, steps_table)


def read_verdicts(path: Path | str) -> dict[str, list[Verdict]]:
    """By video name, with step n at n - 1."""
    verdicts: dict[str, list[Verdict]] = {}
    for row in read_rows(path, COLUMNS):
        probability = float(row["probability"]) if row["probability"] else None
        verdicts.setdefault(row["video"], []).append(Verdict(row["verdict"], probability))
    return verdicts


def join_verdicts(tables: Iterable[Path | str], path: Path | str) -> None:
    join_tables(tables, path, COLUMNS)
