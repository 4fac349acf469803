"""A fold's chosen priors and its test videos' steps, and the joining of folds into a recipe's alignment."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from stepalign.alignment.steps_file import write_steps
from stepalign.core.files import write_text
from stepalign.core.spans import Span


def write_fold(path: Path | str, chosen: Mapping[str, Any], steps: Mapping[str, Sequence[Span]]) -> None:
    rows = {name: [(span.start_s, span.end_s, span.step) for span in spans] for name, spans in steps.items()}
    write_text(path, json.dumps({"chosen": chosen, "steps": rows}))


def join_folds(folds: Iterable[Path | str], names: Mapping[str, str], steps: Sequence[str], path: Path | str) -> None:
    """`names` has those of one recipe's recordings, by id."""
    rows = {name: some for fold in folds for name, some in json.loads(Path(fold).read_bytes())["steps"].items()}
    spans = {name: [Span(*row) for row in rows.get(video, [])] for video, name in names.items()}
    write_steps(path, spans, steps)
