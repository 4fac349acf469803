"""Following densely sampled points through the flow that is left once camera motion is removed."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from stepalign.config.stores import TrajectorySettings
from stepalign.features.motion.homography import Points, estimate_motion, find_points
from stepalign.features.trajectories.histograms import BINS, cell_histograms, describe, patches_at

LENGTH = 15
TIME_CELLS = 3
GRID = 5
CORNER_QUALITY = 0.001
MIN_SPREAD, MAX_SPREAD, MAX_JUMP, MIN_STEP = np.sqrt(3), 50, 20, 1
FOLLOWED_FOR_EACH_KEPT = 12
CAMERA_POINTS, CAMERA_INLIERS = 300, 25


@dataclass(frozen=True)
class Tracks:
    """The tracks that started in one frame and passed the filters."""

    time_s: float
    """The middle of their life."""
    descriptors: np.ndarray
    xy: np.ndarray
    """Where they started, in pixels of the working size."""


class Cohort:
    """Tracks that start in the same frame and advance together."""

    def __init__(self, image: np.ndarray, time_s: float, count: int, rng: np.random.Generator) -> None:
        strength = cv2.cornerMinEigenVal(image, 3)
        rows, columns = np.nonzero(strength[GRID // 2 :: GRID, GRID // 2 :: GRID] > CORNER_QUALITY * strength.max())
        points = np.column_stack([columns, rows]) * GRID + GRID // 2
        self.start = self.xy = rng.permutation(points)[:count].astype(np.float32)
        self.start_s = time_s
        self.steps: list[np.ndarray] = []
        self.inside = np.ones(len(self.xy), bool)
        self.tubes = np.zeros((len(self.xy), TIME_CELLS, 4, sum(BINS.values())), np.float32)

    def advance(self, cells: np.ndarray, flow: np.ndarray, camera: np.ndarray) -> None:
        self.tubes[:, len(self.steps) * TIME_CELLS // LENGTH] += patches_at(cells, self.xy)
        columns, rows = self.xy.round().astype(int).T
        self.steps.append(flow[rows, columns])
        moved = np.column_stack([self.xy + self.steps[-1], np.ones(len(self.xy))]) @ camera.T
        xy = moved[:, :2] / moved[:, 2:]
        self.xy = np.clip(xy, 0, np.array(flow.shape[1::-1]) - 1)
        self.inside &= (xy == self.xy).all(axis=1)

    def finish(self, end_s: float, count: int) -> Tracks:
        """Drop tracks that left the frame, stood still, wandered or jumped, or that the video's end cut short."""
        good = self.inside & (len(self.steps) == LENGTH)
        if good.any():
            spread = np.cumsum(self.steps, axis=0).std(axis=0).max(axis=1)
            lengths = np.linalg.norm(self.steps, axis=2)
            longest = lengths.max(axis=0)
            jumped = (longest > MAX_JUMP) & (longest > 0.7 * lengths.sum(axis=0))
            good &= (spread >= MIN_SPREAD) & (spread <= MAX_SPREAD) & (longest > MIN_STEP) & ~jumped
        kept = np.flatnonzero(good)[:count]
        return Tracks((self.start_s + end_s) / 2, describe(self.tubes[kept]), self.start[kept])


def follow(frames: Iterable[tuple[float, np.ndarray]], settings: TrajectorySettings) -> Iterator[Tracks]:
    """Tracks through timed grey frames. A video too short for any still gives one empty set."""
    rng = np.random.default_rng(settings.seed)
    cohorts: deque[Cohort] = deque()
    previous = None
    for number, (time_s, image) in enumerate(frames):
        points = find_points(image, None, CAMERA_POINTS)
        if previous is not None and cohorts:
            flow, camera = _flow_without_camera(previous, points)
            cells = cell_histograms(previous.image, flow)
            for cohort in cohorts:
                cohort.advance(cells, flow, camera)
            if len(cohorts[0].steps) == LENGTH:
                yield cohorts.popleft().finish(time_s, settings.tracks)
        if number % settings.every == 0:
            cohorts.append(Cohort(image, time_s, FOLLOWED_FOR_EACH_KEPT * settings.tracks, rng))
        previous = points
    if cohorts and number < LENGTH:
        yield cohorts[0].finish(time_s, settings.tracks)


def _flow_without_camera(before: Points, after: Points) -> tuple[np.ndarray, np.ndarray]:
    camera = estimate_motion(before, after, CAMERA_INLIERS).homography
    camera = np.eye(3) if camera is None else camera
    # What has left the view keeps its earlier pixels, and so shows no flow.
    steadied = before.image.copy()
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cv2.warpPerspective(after.image, camera, steadied.shape[::-1], steadied, flags, cv2.BORDER_TRANSPARENT)
    flow = np.empty((*steadied.shape, 2), np.float32)
    cv2.calcOpticalFlowFarneback(before.image, steadied, flow, 0.5, 3, 10, 2, 7, 1.5, 0)
    return cv2.merge([cv2.medianBlur(axis, 5) for axis in cv2.split(flow)]), camera
