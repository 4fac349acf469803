import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from miniature.scene import OBJECTS

from stepalign.config.stores import CropSettings, MotionSettings
from stepalign.core.store import open_store
from stepalign.features.crops.boxes import gaze_box
from stepalign.features.crops.extract import extract_crops
from stepalign.features.crops.store import CropReader
from stepalign.features.motion.extract import extract_motion
from stepalign.inputs.gaze.track import NO_GAZE, Gaze
from stepalign.outputs.contact_sheet import GREEN, draw_contact_sheet

SIDE = 400 / np.array([1280, 960])


@pytest.mark.parametrize(
    ("gaze", "size", "box"),
    [
        ((0.5, 0.5), (1280, 960), [440, 280, 840, 680]),
        ((0.5, 0.5), (640, 480), [220, 140, 420, 340]),
        ((0.0, 1.0), (1280, 960), [0, 560, 400, 960]),
        ((np.nan, np.nan), (1280, 960), [0, 0, 1280, 960]),
    ],
)
def test_boxes(gaze, size, box):
    assert gaze_box(np.array(gaze), SIDE, size).tolist() == box


@given(gaze=st.tuples(st.floats(0, 1), st.floats(0, 1)), size=st.tuples(st.integers(2, 4000), st.integers(2, 4000)))
def test_a_box_is_square_inside_the_frame_and_holds_the_gaze(gaze, size):
    left, top, right, bottom = gaze_box(np.array(gaze), 400 / np.array(size), size)
    assert right - left == bottom - top == min(400, *size)
    assert 0 <= left <= gaze[0] * size[0] <= right <= size[0]
    assert 0 <= top <= gaze[1] * size[1] <= bottom <= size[1]


@pytest.mark.parametrize(("rate", "length"), [(24, 1), (200, 2), (10, 0.5)], ids=["same", "longer", "shorter"])
def test_crops_show_what_is_looked_at_whatever_the_rate_and_length_of_gaze(scene, extraction, rate, length):
    times_s = np.arange(0, length * scene.duration_s, 1 / rate)
    points = scene.gaze[(times_s * scene.fps).round().astype(int).clip(max=len(scene.gaze) - 1)]
    job = extraction(f"crops_{rate}")
    extract_crops(job, Gaze.of(np.column_stack([times_s, points]), (1280, 960)), CropSettings())
    reader = CropReader(job.output)
    with open_store(job.output) as store:
        sizes = store["box"][:, 2:] - store["box"][:, :2]
    assert reader.times_s == pytest.approx(scene.times_s)
    assert (sizes[scene.times_s > times_s[-1] + 0.2] == (320, 240)).all()
    for action in [action for action in scene.actions if action.end_s < times_s[-1]]:
        rows, training = (
            find(action.start_s + 0.1, action.end_s - 0.1) for find in (reader.frames_in, reader.training_frames_in)
        )
        assert (sizes[rows] == 100).all()
        assert training.tolist() == [row for row in rows if row % 5 == 0]
        tight, roomy = reader.crops(rows), reader.training_crops(training)
        assert (tight.shape[1:], roomy.shape[1:]) == ((224, 224, 3), (256, 256, 3))
        assert np.median(tight[:, 100, 100], axis=0) == pytest.approx(OBJECTS[action.objects[0]][0], abs=20)
        assert np.abs(roomy[:, 16:-16, 16:-16].astype(int) - reader.crops(training)).mean() < 8


@pytest.mark.parametrize("with_hands", [True, False])
def test_the_contact_sheet(extraction, true_masks, with_hands):
    motion, crops, sheet = (extraction(f"sheet_{name}") for name in ("motion", "crops", "picture"))
    extract_motion(motion, None, MotionSettings(side=160))
    extract_crops(crops, NO_GAZE, CropSettings(size=32))
    draw_contact_sheet(sheet, true_masks if with_hands else None, motion.output, crops.output, MotionSettings())
    is_green = (cv2.imread(str(sheet.output), cv2.IMREAD_COLOR_RGB) == GREEN).all(axis=2)
    assert is_green.shape == (6 * 324, 3 * 404 + 2 * 304)
    assert is_green[:, :404].any() == with_hands
    assert is_green[:, 404:808].reshape(6, -1).any(axis=1).all()
