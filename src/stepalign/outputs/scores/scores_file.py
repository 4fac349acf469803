"""A method's scores on a data set."""

from collections.abc import Iterable
from pathlib import Path

from stepalign.alignment.steps_file import read_steps
from stepalign.core.csv_files import write_table
from stepalign.inputs.load import labels_of
from stepalign.inputs.recording import Recording
from stepalign.outputs.scores.measures import Scores, mean, score_videos

MEAN = "(mean)"


def write_scores(steps_table: Path | str, recordings: Iterable[Recording], weights: str, path: Path | str) -> None:
    """A row for each video that has a labelled step, then their mean."""
    scores = score_videos({each.name: labels_of(each) for each in recordings}, read_steps(steps_table))
    rows = [*scores.items(), (MEAN, mean(scores.values()))] if scores else []
    write_table(
        path, ["video", *Scores._fields, "weights"], ([name, *(f"{v:.4f}" for v in row), weights] for name, row in rows)
    )
