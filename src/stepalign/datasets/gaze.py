"""Where the wearer looks, on the video's clock."""

from dataclasses import dataclass

import numpy as np

REACH_S = 0.1
MARGIN = 0.1


@dataclass(frozen=True)
class Gaze:
    time_s: np.ndarray
    """Sorted; seconds from the first shown frame."""
    xy: np.ndarray
    """(samples, 2), fractions of the frame from its top left corner; NaN where gaze was lost."""

    @classmethod
    def of(cls, samples: np.ndarray) -> "Gaze":
        """From rows of time, x and y. Points just outside the frame move to its edge; those far outside are lost."""
        samples = samples.reshape(-1, 3)
        samples = samples[np.argsort(samples[:, 0], kind="stable")]
        is_seen = (np.abs(samples[:, 1:] - 0.5) <= 0.5 + MARGIN).all(axis=1, keepdims=True)
        return cls(samples[:, 0], np.where(is_seen, samples[:, 1:].clip(0, 1), np.nan))

    def at(self, times_s: np.ndarray) -> np.ndarray:
        """The nearest good sample to each time, as (times, 2). NaN where none is within reach."""
        times_s = np.atleast_1d(np.asarray(times_s, float))
        is_good = ~np.isnan(self.xy[:, 0])
        good_s, good_xy = self.time_s[is_good], self.xy[is_good]
        if not len(good_s):
            return np.full((len(times_s), 2), np.nan)
        nearest = np.searchsorted((good_s[:-1] + good_s[1:]) / 2, times_s)
        intervals_s = np.diff(np.unique(self.time_s))
        reach_s = np.clip(0.6 * np.median(intervals_s), REACH_S, 0.6) if len(intervals_s) else REACH_S
        return np.where((np.abs(good_s[nearest] - times_s) <= reach_s)[:, None], good_xy[nearest], np.nan)


NO_GAZE = Gaze.of(np.empty((0, 3)))
