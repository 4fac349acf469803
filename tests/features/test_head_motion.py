import cv2
import numpy as np
import pytest

from benchmarks.stores.motion import corner_errors
from stepalign.config.stores import MotionSettings
from stepalign.core.store import open_store
from stepalign.features.motion.extract import extract_motion
from stepalign.features.motion.homography import estimate_motion, find_points, in_pixels, nine_numbers

CORNERS = np.float32([[[0, 0], [319, 0], [319, 239], [0, 239]]])


def texture(seed):
    return cv2.resize(np.random.default_rng(seed).integers(0, 256, (60, 80), np.uint8), (320, 240))


def test_the_store_follows_the_true_camera(scene, extraction, true_masks):
    job = extraction("motion")
    extract_motion(job, true_masks, MotionSettings())
    with open_store(job.output) as store:
        assert store["time_s"][:] == pytest.approx(scene.times_s)
        rows = store["homography"][:]
    assert not rows[0].any()
    errors = [
        cv2.perspectiveTransform(CORNERS, in_pixels(rows[frame], (240, 320)))
        - cv2.perspectiveTransform(CORNERS, scene.homography(frame - 1, frame))
        for frame in range(1, len(rows))
    ]
    assert np.percentile(np.linalg.norm(errors, axis=-1), 95) < 0.5


def test_points_on_a_hand_that_fills_most_of_the_view_do_not_count():
    hand = np.zeros((240, 320), bool)
    hand[60:] = True
    frames = [np.where(hand, np.roll(texture(1), -6 * n, 1), np.roll(texture(0), 4 * n, 1)) for n in (0, 1)]

    def shift(mask):
        return estimate_motion(*(find_points(frame, mask, 300) for frame in frames), 12).homography[0, 2]

    assert shift(None) == pytest.approx(-6, abs=0.3)
    assert shift(hand[::4, ::4]) == pytest.approx(4, abs=0.3)


@pytest.mark.parametrize(
    ("second", "hands"),
    [(np.zeros((240, 320), np.uint8), None), (texture(1), None), (texture(0), np.ones((6, 8), bool))],
    ids=["blank", "a cut", "all hand"],
)
def test_too_few_matches_give_zeros(second, hands):
    motion = estimate_motion(find_points(texture(0), None, 300), find_points(second, hands, 300), 12)
    assert nine_numbers(motion.homography, (240, 320)).tolist() == [0] * 9


def test_the_numbers_do_not_depend_on_the_size_of_the_video():
    small, large = (np.array([[1, 0, 8 * scale], [0, 1, 0], [0, 0, 1]]) for scale in (1, 4))
    assert nine_numbers(small, (240, 320)) == pytest.approx([1, 0, 0.025, 0, 1, 0, 0, 0, 1], abs=1e-6)
    assert nine_numbers(large, (960, 1280)) == pytest.approx(nine_numbers(small, (240, 320)), abs=1e-6)


def test_real_stills_under_known_warps(shared):
    assert np.median(corner_errors(sorted((shared / "data/egtea/stills").glob("*.jpg"))[::30])) < 0.5
