"""Where to crop a frame, given the gaze."""

import numpy as np


def gaze_box(gaze: np.ndarray, side: np.ndarray, frame_size: tuple[int, int]) -> np.ndarray:
    """Left, top, right and bottom in pixels, for `gaze` and the box's `side` as fractions of the frame.

    At a border the box slides inside and keeps its size. It is the whole frame where gaze is lost.
    """
    size = np.array(frame_size)
    if np.isnan(gaze).any():
        return np.array([0, 0, *size], np.int32)
    extent = np.maximum((side / max(side.max(), 1) * size).round(), 1)
    corner = np.clip((gaze * size - extent / 2).round(), 0, size - extent)
    return np.concatenate([corner, corner + extent]).astype(np.int32)
