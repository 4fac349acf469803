"""Corner error of head motion at 640x480, on real stills under known warps with a real hand moving across them.

python benchmarks/stores/motion.py FOLDER_OF_JPEGS
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from stepalign.config.stores import MotionSettings
from stepalign.features.hand_masks.examples import find_pairs, read_pair
from stepalign.features.motion.homography import estimate_motion, find_points, in_pixels, nine_numbers

HANDS = Path(__file__).parents[2] / "examples" / "hands"
SIZE = (640, 480)
MASK_SIZE = (256, 192)
CORNERS = np.float32([[[0, 0], [639, 0], [639, 479], [0, 479]]])


def random_warp(rng):
    """Up to 20 pixels of shift, 2 degrees of roll and 2% of zoom, and 4 pixels more at each corner."""
    roll = cv2.getRotationMatrix2D((320, 240), rng.uniform(-2, 2), rng.uniform(0.98, 1.02))
    moved = cv2.transform(CORNERS, roll) + rng.uniform(-20, 20, 2) + rng.uniform(-4, 4, (4, 2))
    return cv2.getPerspectiveTransform(CORNERS, np.float32(moved))


def with_hand(image, hand, mask, rng):
    """The hand goes up to 25 pixels its own way, and each frame gets its own sensor noise."""
    shift = np.column_stack([np.eye(2), rng.uniform(-25, 25, 2)])
    hand, mask = (cv2.warpAffine(cv2.resize(part, SIZE), shift, SIZE) for part in (hand, mask))
    noisy = np.where(mask > 127, hand, image) + 2 * rng.standard_normal(image.shape, np.float32)
    return noisy.clip(0, 255).astype(np.uint8), cv2.resize(mask, MASK_SIZE) > 127


def corner_errors(stills, use_masks=True):
    """For each still, the mean over its four corners; infinite where no homography was found."""
    rng, settings, hands = np.random.default_rng(0), MotionSettings(), find_pairs(HANDS / "Images", HANDS / "Masks")
    small = (settings.side, settings.side * 3 // 4)
    errors = []
    for still in stills:
        image, truth = cv2.resize(cv2.imread(str(still), cv2.IMREAD_GRAYSCALE), SIZE), random_warp(rng)
        hand, mask = read_pair(*hands[rng.integers(len(hands))])
        points = []
        for view in (image, cv2.warpPerspective(image, truth, SIZE, borderMode=cv2.BORDER_REFLECT)):
            frame, where = with_hand(view, cv2.cvtColor(hand, cv2.COLOR_RGB2GRAY), mask * np.uint8(255), rng)
            frame = cv2.resize(frame, small, interpolation=cv2.INTER_AREA)
            points.append(find_points(frame, where if use_masks else None, settings.points))
        numbers = nine_numbers(estimate_motion(*points, settings.min_inliers).homography, small[::-1])
        found, wanted = (cv2.perspectiveTransform(CORNERS, each) for each in (in_pixels(numbers, SIZE[::-1]), truth))
        errors.append(np.linalg.norm(found - wanted, axis=2).mean() if numbers.any() else np.inf)
    return np.array(errors)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=3, help="take one still in this many")
    arguments = parser.parse_args()
    for use_masks in (True, False):
        errors = corner_errors(sorted(arguments.folder.glob("*.jpg"))[:: arguments.every], use_masks)
        print(
            f"hands {'masked' if use_masks else 'left in'}: median {np.median(errors):.2f} px, "
            f"{np.mean(errors < 1):.0%} under 1 px, {np.isinf(errors).mean():.1%} not found, {len(errors)} stills"
        )
