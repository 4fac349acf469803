import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import NO_TEXT, QUICK, STEPS, evidence, f1, recording
from safetensors.numpy import save_file

from stepalign.core.errors import InputError
from stepalign.evidence.trained.cues import motion_cues
from stepalign.evidence.trained.encoding import in_context
from stepalign.evidence.trained.fit import fit_frame_heads
from stepalign.evidence.trained.model import Model
from stepalign.evidence.trained.model_file import ENTRY
from stepalign.evidence.trained.moments import action_moments, pooled
from stepalign.evidence.trained.wording import match_steps, mentions
from stepalign.features.close_ups import close_up

V1 = Path(__file__).parents[2] / "fixtures" / "v1" / "model.safetensors"


def test_a_model_of_format_1_still_aligns():
    model, new = Model.read(V1), recording(99, (3, 0, 1, 2))
    assert model.frames.recipes[0].steps == STEPS
    assert f1(new.labels, evidence(model.frames, new.frames())) > 0.9


def test_a_model_of_format_1_gives_what_it_gave_when_it_was_saved():
    """Saved models depend on how their inputs are made. To change that, raise the format."""

    def first_logits(heads, moments):
        return heads.recipes[0].network.logits(in_context(heads.encoder(moments), moments))[0]

    model, new = Model.read(V1), recording(99, (3, 0, 1, 2))
    assert first_logits(model.frames, new.frames()) == pytest.approx([-3.031, -2.961, -3.01, 4.374], abs=0.002)
    assert first_logits(model.segments, action_moments(new.actions)) == pytest.approx(
        [-2.876, -0.639, -0.799, 2.376], abs=0.002
    )
    assert model.frames.recogniser.scores(new.frames(), STEPS)[0] == pytest.approx(
        [0.766, -0.267, -0.244, -0.256], abs=0.002
    )


def test_a_model_of_format_2_gives_what_it_gave_when_it_was_saved():
    heads, new = Model.read(V1.parents[1] / "v2" / V1.name).frames, recording(99, (3, 0, 1, 2))
    shares = heads.recipes[0].regression.shares(heads.encoder(new.frames()))
    assert shares[0] == pytest.approx([-0.063, -0.267, -0.415, 0.745], abs=0.005)


def test_a_model_is_written_as_it_was_read(tmp_path):
    Model.read(V1).write(tmp_path / "again")
    np.testing.assert_equal(asdict(Model.read(tmp_path / "again")), asdict(Model.read(V1)))


def test_a_regression_gives_the_same_after_saving(tmp_path):
    heads, new = fit_frame_heads([recording(0)], NO_TEXT, QUICK), recording(99).frames()
    Model(heads).write(tmp_path / "model")
    assert np.array_equal(evidence(Model.read(tmp_path / "model").frames, new).scores, evidence(heads, new).scores)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "no such model file"),
        (lambda path: path.write_bytes(b""), "not a model"),
        (lambda path: path.write_bytes(V1.read_bytes()[:-100]), "incomplete"),
        (lambda path: save_file({"weight": np.ones(3)}, path), "not a model"),
        (lambda path: save_file({}, path, {ENTRY: json.dumps({"format": 1, "frames": {}})}), "not a model"),
        (lambda path: save_file({}, path, {ENTRY: json.dumps({"format": 3})}), "format 3, which needs a newer"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, write, message):
    write(tmp_path / "lab.safetensors")
    with pytest.raises(InputError, match=rf"lab\.safetensors: .*{message}"):
        Model.read(tmp_path / "lab.safetensors")


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Chop the vegtables", "chop the vegetables.", True),
        ("Chop the cucumber", "Chop the cucumber finely", True),
        ("Cut up a few mushrooms", "Cut up a few peppers", False),
        ("Fill tube 1 with buffer", "Fill tube 2 with buffer", False),
        ("Lock the front door", "Unlock the front door", False),
        ("Add salt", "Add salt and pepper", False),
        ("Pour the milk into the eggs", "Pour the eggs into the milk", False),
    ],
)
def test_which_edits_keep_a_step(old, new, same):
    assert bool(match_steps([new], [old])) == same


@given(st.lists(st.text(min_size=1), min_size=1, max_size=6))
def test_an_unchanged_recipe_matches_itself(steps):
    assert match_steps(steps, steps) == {index: index for index in range(len(steps))}


def test_names_are_found_in_steps():
    found = mentions(["tomato", "bell_pepper", "pot"], ["Slice the tomatoes", "Add pepper to the potato"])
    assert found.tolist() == [[1, 0], [0, 0.5], [0, 0]]


def test_head_motion_is_the_same_at_any_frame_rate():
    def cues(fps):
        homography = np.tile([1, 0, 0.3 / fps, 0, 1, 0, 0, 0, 1], (2 * fps, 1))
        homography[[0, 5]] = 0
        times_s = np.arange(2 * fps) / fps
        return pooled(motion_cues(homography, times_s), times_s, np.array([0, 1, 5]))

    assert cues(12)[:2, :4] == pytest.approx(cues(30)[:2, :4])
    assert np.isnan(cues(30)[2]).all()


@pytest.mark.parametrize(("gaze", "seen"), [((0, 0), True), ((1, 1), False), ((np.nan, np.nan), False)])
def test_a_close_up_follows_the_gaze_in_neutral_light(gaze, seen):
    image = np.full((120, 160, 3), (200, 100, 50), np.uint8)
    image[:8, :8] = 0
    picture = close_up(image, np.array(gaze), 32)
    assert (picture.min() == 0) == seen
    assert np.ptp(picture[-1, -1]) <= 1
