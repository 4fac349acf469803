"""A recording as a sequence of moments: the sampled frames of a video, or its action segments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from stepalign.core.spans import Span, flatten
from stepalign.core.store import nearest, open_store
from stepalign.evidence.table import Evidence
from stepalign.evidence.trained.cues import CUES
from stepalign.features.catalogue import FEATURES, PICTURES
from stepalign.inputs.gaze.track import Gaze

GAZE_SAMPLES_PER_S = 20


@dataclass(frozen=True)
class Moments:
    start_s: np.ndarray
    end_s: np.ndarray
    weight: np.ndarray
    """How many observations each counts for, as in Evidence."""
    features: dict[str, np.ndarray] = field(default_factory=dict)
    """Of frames. NaN where a cue is not known."""
    words: list[set[str]] = field(default_factory=list)
    """Of segments."""

    @property
    def middle_s(self) -> np.ndarray:
        return (self.start_s + self.end_s) / 2


def action_moments(actions: list[Span]) -> Moments:
    pieces = flatten(actions)
    start_s, end_s = np.array([(piece.start_s, piece.end_s) for piece in pieces]).reshape(-1, 2).T
    return Moments(start_s, end_s, np.ones(len(pieces)), words=[words_of(piece) for piece in pieces])


def words_of(action: Span) -> set[str]:
    return {
        f"verb {action.verb}",
        *(f"object {name}" for name in action.objects),
        *(f"part {part}" for name in action.objects for part in name.replace("_", " ").split()),
        *(f"pair {action.verb} {name}" for name in action.objects[:1]),
    }


def frame_moments(features: list[str], stores: Mapping[str, Path | str], gaze: Gaze) -> Moments:
    """`stores` holds the embeddings, whose times are the moments', and each other feature but gaze."""
    with open_store(stores["embeddings"]) as store:
        times_s = store["time_s"][:]
        grid = Evidence.of_frames(times_s, store.attrs["duration_s"], np.zeros((len(times_s), 0)))
    values = {}
    for name in features:
        if FEATURES[name].store:
            with open_store(stores[name]) as store:
                clock_s, rows = store["time_s"][:], store[FEATURES[name].array][:]
        else:
            clock_s = np.arange(0, grid.end_s[-1] + 1e-6, 1 / GAZE_SAMPLES_PER_S)
            rows = gaze.at(clock_s)
        if name in PICTURES:
            values[name] = rows[nearest(clock_s, times_s)]
        else:
            values[name] = pooled(CUES[name](rows.astype(np.float32), clock_s), clock_s, grid.start_s)
    return Moments(grid.start_s, grid.end_s, grid.weight, values)


def pooled(values: np.ndarray, times_s: np.ndarray, start_s: np.ndarray) -> np.ndarray:
    """The mean of the known values in each moment, or NaN where it has none."""
    moment, known = np.searchsorted(start_s[1:], times_s, "right"), np.isfinite(values)
    sums, counts = np.zeros((2, len(start_s), values.shape[1]))
    np.add.at(sums, moment, np.where(known, values, 0))
    np.add.at(counts, moment, known)
    return np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
