"""The recordings of a configured data set."""

from pathlib import Path
from typing import TYPE_CHECKING

from stepalign.datasets import beoid, egtea
from stepalign.datasets.recording import Recording
from stepalign.datasets.sheet import read_sheet

if TYPE_CHECKING:
    from stepalign.config.datasets import Dataset


def list_recordings(settings: "Dataset") -> list[Recording]:
    """Nothing for a paper data set that is not in place; `video` is None where only the labels are."""
    path = Path(settings.path).absolute()
    if settings.layout == "sheet":
        return read_sheet(path)
    return (egtea if settings.layout == "egtea" else beoid).list_recordings(path)
