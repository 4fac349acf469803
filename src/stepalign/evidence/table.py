"""The segments-by-steps scores that every source of evidence hands to the decoder, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

import h5py
import numpy as np

from stepalign.common.errors import InputError
from stepalign.common.files import atomic

FORMAT = 1
ACTION_S = 2.0
"""This much video counts as one observation, like one row of a segments table, whatever the sampling rate."""


@dataclass(frozen=True)
class Evidence:
    """One recording, as segments that are in order and do not overlap."""

    start_s: np.ndarray
    end_s: np.ndarray
    scores: np.ndarray
    """Segments by steps: the log-odds of the step against background, were the segment one whole observation."""
    weight: np.ndarray
    """How many observations each segment counts for."""
    features: np.ndarray | None = None
    """Unit vectors, one a segment, with which the decoder adapts to a recipe's recordings. None: scores are final."""
    source: str = ""
    """What the features describe. Only features of one source are compared."""

    def __post_init__(self) -> None:
        arrays = [self.start_s, self.end_s, self.scores, self.weight]
        lengths = {len(array) for array in [*arrays, self.features] if array is not None}
        if self.scores.ndim != 2 or len(lengths) != 1:
            raise ValueError(f"evidence needs one row a segment, but has {sorted(lengths)} rows")
        if not all(np.isfinite(array).all() for array in arrays):
            raise ValueError("evidence holds a value that is not finite")

    @classmethod
    def of_frames(
        cls, times_s: np.ndarray, duration_s: float, scores: np.ndarray, features: np.ndarray | None = None
    ) -> "Evidence":
        """Each sampled frame stands for the time that is nearer to it than to any other."""
        edges_s = np.concatenate([[0], (times_s[:-1] + times_s[1:]) / 2, [max(duration_s, times_s[-1])]])
        weight = np.minimum(np.diff(edges_s) / ACTION_S, 1)
        return cls(edges_s[:-1], edges_s[1:], scores, weight, features, "frames")


def write_evidence(path: Path | str, by_recording: Mapping[str, Evidence]) -> None:
    """One HDF5 group a recording, named by its id."""
    with atomic(path) as partial, h5py.File(partial, "w", locking=False, track_order=True) as file:
        file.attrs["format"] = FORMAT
        for recording_id, evidence in by_recording.items():
            group = file.create_group(recording_id)
            group.attrs["source"] = evidence.source
            for field in fields(evidence):
                if isinstance(value := getattr(evidence, field.name), np.ndarray):
                    group[field.name] = value


def read_evidence(path: Path | str) -> dict[str, Evidence]:
    with h5py.File(path, locking=False) as file:
        if file.attrs.get("format") != FORMAT:
            raise InputError(f"{path}: not evidence of format {FORMAT}; delete it and run again")
        return {
            recording_id: Evidence(**{name: array[()] for name, array in group.items()}, source=group.attrs["source"])
            for recording_id, group in file.items()
        }
