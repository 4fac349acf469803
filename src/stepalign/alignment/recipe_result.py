"""One recipe's steps table and verdicts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from stepalign.alignment.judge import Decoded
from stepalign.alignment.steps_file import write_steps
from stepalign.alignment.verdicts import write_verdicts


def write_result(
    found: Mapping[str, Decoded],
    names: Mapping[str, str],
    steps: Sequence[str],
    table: Path | str,
    verdicts: Path | str,
) -> None:
    """`found` and `names` go by recording id."""
    write_steps(table, {name: found[video].spans for video, name in names.items()}, steps)
    write_verdicts(verdicts, {name: found[video].verdicts for video, name in names.items()}, steps, table)
