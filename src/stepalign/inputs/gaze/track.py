"""Where the wearer looks, on the video's clock."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

# A sample speaks for the times this near it; for a slow tracker, up to the longer reach.
REACH_S, LONGEST_REACH_S = 0.1, 0.6
# How far outside the frame, as a share of it, a point is still believed.
MARGIN = 0.1


@dataclass(frozen=True)
class Gaze:
    time_s: np.ndarray
    """Sorted; seconds from the first shown frame."""
    xy: np.ndarray
    """(samples, 2), fractions of the frame from its top left corner; NaN where gaze was lost."""
    area: tuple[int, int] | None = None
    """The frame's size in the tracker's own pixels, where it has some."""

    @classmethod
    def of(cls, samples: np.ndarray, area: tuple[int, int] | None = None) -> Self:
        """From rows of time, x and y. Points just outside the frame move to its edge; those far outside are lost."""
        samples = samples[np.argsort(samples[:, 0], kind="stable")]
        is_seen = (np.abs(samples[:, 1:] - 0.5) <= 0.5 + MARGIN).all(axis=1, keepdims=True)
        return cls(samples[:, 0], np.where(is_seen, samples[:, 1:].clip(0, 1), np.nan), area)

    def at(self, times_s: np.ndarray) -> np.ndarray:
        """The nearest good sample to each time, as (times, 2). NaN where none is within reach."""
        times_s = np.atleast_1d(np.asarray(times_s, float))
        good_s, good_xy, halfway_s = self._good
        if not len(good_s):
            return np.full((len(times_s), 2), np.nan)
        nearest = np.searchsorted(halfway_s, times_s)
        return np.where((np.abs(good_s[nearest] - times_s) <= self._reach_s)[:, None], good_xy[nearest], np.nan)

    @cached_property
    def interval_s(self) -> float:
        """The usual time between samples."""
        intervals_s = np.diff(np.unique(self.time_s))
        return float(np.median(intervals_s)) if len(intervals_s) else 0.0

    @property
    def _reach_s(self) -> float:
        return min(max(0.6 * self.interval_s, REACH_S), LONGEST_REACH_S)

    @cached_property
    def _good(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        is_good = ~np.isnan(self.xy[:, 0])
        good_s = self.time_s[is_good]
        return good_s, self.xy[is_good], (good_s[:-1] + good_s[1:]) / 2


NO_GAZE = Gaze.of(np.empty((0, 3)))
