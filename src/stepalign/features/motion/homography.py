"""The homography between two grey frames, from ORB matches that are not on hands."""

from dataclasses import dataclass

import cv2
import numpy as np

HAND_MARGIN = 0.02
"""Points nearer to a hand than this share of the frame's width move with it."""
TRACKING_WINDOW = (15, 15)
RANSAC_PIXELS = 1.0


@dataclass(frozen=True)
class Points:
    image: np.ndarray
    xy: np.ndarray
    descriptors: np.ndarray | None


@dataclass(frozen=True)
class Motion:
    """Matched points, which of them RANSAC kept, and the homography in pixels if there were enough."""

    before: np.ndarray
    after: np.ndarray
    inliers: np.ndarray
    homography: np.ndarray | None = None


NO_MOTION = Motion(np.zeros((0, 2), np.float32), np.zeros((0, 2), np.float32), np.zeros(0, bool))


def find_points(image: np.ndarray, hands: np.ndarray | None, count: int) -> Points:
    """`hands` is a boolean mask of the same view, at any size."""
    # Adjoining frames differ little in scale, and indoor scenes have weak corners.
    orb = cv2.ORB.create(count, nlevels=2, edgeThreshold=16, patchSize=21, fastThreshold=8)
    keypoints, descriptors = orb.detectAndCompute(image, None if hands is None else _away_from(hands, image.shape))
    return Points(image, np.array([point.pt for point in keypoints], np.float32).reshape(-1, 2), descriptors)


def estimate_motion(before: Points, after: Points, min_inliers: int) -> Motion:
    source, target = _match(before, after)
    if len(source) < min_inliers:
        return Motion(source, target, np.zeros(len(source), bool))
    homography, kept = cv2.findHomography(source, target, cv2.RANSAC, RANSAC_PIXELS, maxIters=500)
    if homography is None or kept.sum() < min_inliers or not _plausible(homography, before.image.shape):
        return Motion(source, target, np.zeros(len(source), bool))
    return Motion(source, target, kept.ravel().astype(bool), homography)


def nine_numbers(homography: np.ndarray | None, shape: tuple[int, ...]) -> np.ndarray:
    """The homography in frame widths from the frame's centre, so that video size does not matter; zeros for none."""
    if homography is None:
        return np.zeros(9, np.float32)
    to_pixels = _to_pixels(shape)
    unitless = np.linalg.inv(to_pixels) @ homography @ to_pixels
    return (unitless / unitless[2, 2]).astype(np.float32).ravel()


def in_pixels(numbers: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Stored numbers as a homography for frames of this height and width."""
    to_pixels = _to_pixels(shape)
    return to_pixels @ numbers.reshape(3, 3) @ np.linalg.inv(to_pixels)


def _to_pixels(shape: tuple[int, ...]) -> np.ndarray:
    height, width = shape[:2]
    return np.array([[width, 0, (width - 1) / 2], [0, width, (height - 1) / 2], [0, 0, 1]])


def _away_from(hands: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    reach = 2 * round(HAND_MARGIN * hands.shape[1]) + 1
    grown = cv2.dilate(hands.astype(np.uint8), np.ones((reach, reach), np.uint8))
    return cv2.resize((grown == 0) * np.uint8(255), shape[1::-1], interpolation=cv2.INTER_NEAREST)


def _match(before: Points, after: Points) -> tuple[np.ndarray, np.ndarray]:
    if before.descriptors is None or after.descriptors is None:
        return NO_MOTION.before, NO_MOTION.after
    # For bits written as +1 and -1, the largest dot product is the smallest Hamming distance.
    first, second = (
        np.unpackbits(part, axis=1) * np.float32(2) - 1 for part in (before.descriptors, after.descriptors)
    )
    agreement = first @ second.T
    partner = agreement.argmax(axis=1)
    mutual = agreement.argmax(axis=0)[partner] == np.arange(len(partner))
    source, target = before.xy[mutual], after.xy[partner[mutual]]
    # ORB places points on whole pixels; Lucas-Kanade moves each partner to the exact spot.
    exact, found, _ = cv2.calcOpticalFlowPyrLK(
        before.image,
        after.image,
        source,
        target.copy(),
        winSize=TRACKING_WINDOW,
        maxLevel=0,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 5, 0.02),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    good = found.ravel().astype(bool) & (np.abs(exact - target).max(axis=1) < 3)
    return source[good], exact[good]


def _plausible(homography: np.ndarray, shape: tuple[int, ...]) -> bool:
    """False for the wild fits that points on a line, or a cut, can give: no head moves so between two frames."""
    return bool(np.abs(nine_numbers(homography, shape) - np.eye(3).ravel()).max() < 0.5)
