"""A few numbers for each sample of the gaze, the head's motion or the hands."""

import numpy as np

STILL = 0.02
"""A speed, in frame widths a second, that counts as none."""


def motion_cues(homography: np.ndarray, times_s: np.ndarray) -> np.ndarray:
    """How fast the head pans, tilts, rolls and leans, and whether that could be told at all."""
    found = homography[:, 8] != 0
    pan, tilt = homography[:, 2], homography[:, 5]
    roll, lean = (homography[:, 3] - homography[:, 1]) / 2, (homography[:, 0] + homography[:, 4]) / 2 - 1
    speeds = [np.where(found, log_speed(moved, times_s), np.nan) for moved in (pan, tilt, roll, lean)]
    return np.column_stack([*speeds, found])


def gaze_cues(xy: np.ndarray, times_s: np.ndarray) -> np.ndarray:
    return np.column_stack([xy, log_speed(np.linalg.norm(change(xy), axis=1), times_s)])


def hand_cues(coverage: np.ndarray, times_s: np.ndarray) -> np.ndarray:
    """Where in the frame the hands are, how large, and how busy."""
    return np.column_stack([coverage, coverage.mean(axis=1), log_speed(np.abs(change(coverage)).mean(axis=1), times_s)])


def log_speed(moved: np.ndarray, times_s: np.ndarray) -> np.ndarray:
    """By the second, so that a model serves videos of another frame rate."""
    return np.log(np.abs(moved) / np.maximum(change(times_s), 1e-3) + STILL)


def change(values: np.ndarray) -> np.ndarray:
    return np.diff(values, axis=0, prepend=values[:1])


CUES = {"motion": motion_cues, "gaze": gaze_cues, "hand_cues": hand_cues}
