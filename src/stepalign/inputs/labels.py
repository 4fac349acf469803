"""A user's labels and segments tables."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.core.spans import UNSCORED, Span
from stepalign.inputs.user_tables import Row, read_table

TIMES = ("start_s", "end_s")
MAX_TIME_S = 48 * 3600


@dataclass(frozen=True)
class Labels:
    """One file's rows, by what they say. A row with a step and a verb is in both lists."""

    steps: list[Span]
    actions: list[Span]


def read_labels(path: Path, step_count: int) -> Labels:
    if path.suffix.lower() == ".eaf":
        return _read_elan(path, step_count)
    steps, actions = [], []
    for row in read_table(path, TIMES, ("step", "verb", "objects")):
        span = _span(row)
        if row["step"]:
            number = re.sub(r"(?i)^step ?", "", row["step"])
            span = replace(span, step=replace(row, cells={"step": number}).integer("step"))
            if not UNSCORED <= span.step <= step_count:
                raise row.error(_no_such_step(span.step, step_count))
            steps.append(span)
        elif span.verb or span.objects:
            span = replace(span, step=UNSCORED)
        else:
            raise row.error("the row has no step, verb or objects; for background, write step 0")
        if span.verb or span.objects:
            actions.append(span)
    return Labels(sorted(steps), sorted(actions))


def read_segments(path: Path) -> list[Span]:
    rows = read_table(path, TIMES, ("verb", "objects"))
    spans = sorted(span for span in map(_span, rows) if span.duration_s > 0)
    if not spans:
        raise InputError(f"{path}: the table has no segments")
    if not any(span.verb or span.objects for span in spans):
        raise InputError(
            f"{path}: no segment has a verb or objects; expected the columns start_s, end_s, verb, objects"
        )
    return spans


def words(text: str) -> str:
    """A verb or an object, spelt one way."""
    return " ".join(text.lower().split())


def _span(row: Row) -> Span:
    start_s, end_s = row.seconds("start_s"), row.seconds("end_s")
    if start_s < 0:
        raise row.error(f"start_s is {row['start_s']}, before the video starts")
    if end_s < start_s:
        raise row.error(f"end_s ({row['end_s']}) is before start_s ({row['start_s']})")
    if end_s > MAX_TIME_S:
        raise row.error(f"end_s is {row['end_s']}, past the limit of {MAX_TIME_S // 3600} hours; times are in seconds")
    objects = tuple(filter(None, map(words, re.split("[|,;]", row["objects"]))))
    return Span(start_s, end_s, verb=words(row["verb"]), objects=objects)


def _read_elan(path: Path, step_count: int) -> Labels:
    from stepalign.inputs.elan import read_labels

    spans = sorted(read_labels(path))
    for span in spans:
        if not UNSCORED <= span.step <= step_count:
            raise InputError(f"{path}, at {span.start_s:g} s: {_no_such_step(span.step, step_count)}")
    return Labels(spans, [span for span in spans if span.verb or span.objects])


def _no_such_step(step: int, step_count: int) -> str:
    return f"there is no step {step}: the recipe has {step_count}, and 0 is background"
