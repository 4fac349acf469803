"""A method's scores on a data set."""

from collections.abc import Mapping
from pathlib import Path

from stepalign.alignment.steps_file import read_steps
from stepalign.core.csv_files import read_rows, write_table
from stepalign.core.spans import Span
from stepalign.outputs.scores.measures import Scores, mean, score_videos

MEAN = "(mean)"


def write_scores(steps_table: Path | str, labels: Mapping[str, list[Span]], weights: str, path: Path | str) -> None:
    """A row for each video that has a labelled step, then their mean. Videos go by name."""
    scores = score_videos(labels, read_steps(steps_table))
    rows = [*scores.items(), (MEAN, mean(scores.values()))] if scores else []
    write_table(
        path, ["video", *Scores._fields, "weights"], ([name, *(f"{v:.4f}" for v in row), weights] for name, row in rows)
    )


def read_scores(path: Path | str) -> dict[str, dict[str, float]]:
    """By video name, and their mean under MEAN."""
    return {row["video"]: {measure: float(row[measure]) for measure in Scores._fields} for row in read_rows(path)}
