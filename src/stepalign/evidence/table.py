"""The segments-by-steps scores that every source of evidence hands to the decoder, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path

import h5py
import numpy as np

from stepalign.core.errors import InputError
from stepalign.core.store import write_hdf5

FORMAT, READABLE_FORMATS = 2, (1, 2)
"""Format 1 lacks `relevance` and the arrays that only a video has."""
OBSERVATION_S = 2.0
"""A row of a table counts as one observation if it lasts this long, and no row as more than one."""
FRAMES, ACTIONS = "frames", "actions"
NEUTRAL_PROMINENCE = 3.0
"""That of a step, or a recipe, whose text says nothing either way."""


def weight_of(duration_s: np.ndarray) -> np.ndarray:
    return np.minimum(duration_s / OBSERVATION_S, 1)


def frame_edges(times_s: np.ndarray, duration_s: float) -> np.ndarray:
    """Each sampled frame stands for the time that is nearer to it than to any other."""
    return np.concatenate([[0], (times_s[:-1] + times_s[1:]) / 2, [max(duration_s, times_s[-1])]])


@dataclass(frozen=True)
class Evidence:
    """One recording, as segments that are in order and do not overlap."""

    start_s: np.ndarray
    end_s: np.ndarray
    scores: np.ndarray
    """Segments by steps: the log-odds of the step against background, were the segment one whole observation."""
    weight: np.ndarray
    """How much of an observation each segment counts for, from 0 to 1."""
    features: np.ndarray | None = None
    """Unit vectors, one a segment, with which the decoder adapts to a recipe's recordings. None: scores are final."""
    source: str = ""
    """FRAMES or ACTIONS: it selects the decoder's model and calibration. If empty, confidence is left raw."""
    relevance: np.ndarray | None = None
    """One number, for how well the recipe fits at all: from a video's prominences, or a table's best score."""

    # Only a video has the rest.
    change: np.ndarray | None = None
    """For each segment: how much the picture changes at its start, in standard deviations."""
    activity: np.ndarray | None = None
    """For each segment: 0 where the video is idle, up to 1 where the task may be under way."""
    expected_s: np.ndarray | None = None
    """For each step: its expected duration."""
    prominence: np.ndarray | None = None
    """For each step: how far its best match stands above those of everyday instructions, in standard deviations."""

    def __post_init__(self) -> None:
        arrays = [self.start_s, self.end_s, self.scores, self.weight]
        lengths = {len(array) for array in [*arrays, self.features, self.change, self.activity] if array is not None}
        if self.scores.ndim != 2 or len(lengths) != 1:
            raise ValueError(f"evidence needs one row a segment, but has {sorted(lengths)} rows")
        if not all(np.isfinite(array).all() for array in arrays):
            raise ValueError("evidence holds a value that is not finite")

    @property
    def seconds(self) -> np.ndarray:
        return self.end_s - self.start_s

    @property
    def active_s(self) -> np.ndarray:
        return self.seconds if self.activity is None else self.seconds * self.activity

    @property
    def step_s(self) -> np.ndarray:
        """Each step's expected duration, or else an equal share of the recording."""
        count = self.scores.shape[1]
        return np.maximum(
            np.full(count, self.active_s.sum() / count) if self.expected_s is None else self.expected_s, 1e-6
        )

    def more_prominent(self, by: float) -> "Evidence":
        prominence, relevance = (
            None if each is None else np.array(each + by) for each in (self.prominence, self.relevance)
        )
        return replace(self, prominence=prominence, relevance=relevance)

    @classmethod
    def of_frames(cls, times_s: np.ndarray, duration_s: float, scores: np.ndarray) -> "Evidence":
        edges_s = frame_edges(times_s, duration_s)
        return cls(edges_s[:-1], edges_s[1:], scores, weight_of(np.diff(edges_s)))


def write_evidence(path: Path | str, by_recording: Mapping[str, Evidence]) -> None:
    """One HDF5 group a recording, named by its id."""
    with write_hdf5(path) as file:
        file.attrs["format"] = FORMAT
        for recording_id, evidence in by_recording.items():
            group = file.create_group(recording_id)
            group.attrs["source"] = evidence.source
            for field in fields(evidence):
                if isinstance(value := getattr(evidence, field.name), np.ndarray):
                    group[field.name] = value


def read_evidence(path: Path | str) -> dict[str, Evidence]:
    with h5py.File(path, locking=False) as file:
        if file.attrs.get("format") not in READABLE_FORMATS:
            raise InputError(f"{path}: not evidence of format {FORMAT} or earlier; delete it and run again")
        return {
            recording_id: Evidence(**{name: array[...] for name, array in group.items()}, source=group.attrs["source"])
            for recording_id, group in file.items()
        }
