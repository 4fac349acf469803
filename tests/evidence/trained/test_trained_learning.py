from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from made_up import NO_TEXT, OBJECTS, QUICK, STEPS, WIDTH, evidence, f1, recording, steps_only

from stepalign.alignment.decode import beliefs
from stepalign.core.spans import Span, steps_at
from stepalign.evidence.trained import fit, names
from stepalign.evidence.trained.fit import LabelledRecording, fit_frame_heads, fit_segment_heads
from stepalign.evidence.trained.moments import action_moments
from stepalign.evidence.trained.predict import trained_evidence

ORDERS = [(1, 0, 2, 3), (0, 1, 3, 2), (2, 1, 3, 0), (1, 2, 0, 3)]
NEW = recording(99, (3, 0, 1, 2))


@pytest.fixture(scope="module")
def heads():
    return fit_frame_heads([steps_only(recording(seed, order)) for seed, order in enumerate(ORDERS)], NO_TEXT, QUICK)


def test_steps_are_learnt_where_the_text_says_nothing(heads):
    assert f1(NEW.labels, evidence(None, NEW.frames())) < 0.5
    assert f1(NEW.labels, evidence(heads, NEW.frames())) > 0.9


def test_one_labelled_video_is_enough():
    heads, new = fit_frame_heads([steps_only(recording(0))], NO_TEXT, QUICK), recording(99)
    assert f1(new.labels, evidence(heads, new.frames())) > max(0.85, f1(new.labels, evidence(None, new.frames())))


def test_steps_are_learnt_from_clips_of_one_step_each():
    heads = fit_frame_heads([steps_only(recording(step, [step])) for step in range(4)], NO_TEXT, QUICK)
    assert f1(NEW.labels, evidence(heads, NEW.frames())) > 0.9


def test_what_was_learnt_carries_over_to_another_scene(heads):
    scene = np.random.default_rng(0).normal(size=WIDTH)
    elsewhere = replace(NEW.frames(), features={"embeddings": NEW.frames().features["embeddings"] + scene})
    assert f1(NEW.labels, evidence(heads, elsewhere)) > 0.9


def test_a_text_that_did_not_stand_out_in_the_labelled_video_rules_out_no_other():
    def unrelated(each):
        return replace(evidence(None, each.frames()), prominence=np.zeros(3), relevance=np.array(0.0))

    heads = fit_frame_heads([replace(steps_only(recording(0)), zero_shot=unrelated(recording(0)))], NO_TEXT, QUICK)
    start = beliefs({"": unrelated(NEW)})[""]
    assert f1(NEW.labels, start.evidence) == 0
    assert f1(NEW.labels, trained_evidence(start.evidence, start.posterior, STEPS, heads, NEW.frames())) > 0.9


def test_a_cue_is_learnt_and_may_then_be_missing():
    recordings = [steps_only(recording(seed, order, "gaze")) for seed, order in enumerate(ORDERS)]
    heads, new = fit_frame_heads(recordings, NO_TEXT, QUICK), recording(99, (3, 0, 1, 2), "gaze")
    assert f1(new.labels, evidence(heads, new.frames())) > 0.85
    blind = replace(new.frames(), features=new.frames().features | {"gaze": new.frames().features["gaze"] * np.nan})
    assert np.isfinite(evidence(heads, blind).scores).all()


def test_objects_alone_serve_a_recipe_that_was_never_seen():
    recordings = [replace(recording(seed, order), labels=[]) for seed, order in enumerate(ORDERS)]
    heads, other = fit_frame_heads(recordings, NO_TEXT, QUICK), ["Peel two tomatoes", "Shred the lettuce", "Dry a bowl"]
    assert not heads.recipes
    assert f1(NEW.labels, evidence(heads, NEW.frames(), other)) > 0.85


def test_objects_are_learnt_from_more_frames_than_are_kept(monkeypatch):
    monkeypatch.setattr(names, "MAX_ANCHORS", 40)
    monkeypatch.setattr(fit, "MAX_NAME_ROWS", 200)
    recogniser = fit_frame_heads(
        [recording(seed, order) for seed, order in enumerate(ORDERS)], NO_TEXT, QUICK
    ).recogniser
    named = np.array(recogniser.names)[recogniser.scores(NEW.frames(), STEPS).argmax(axis=1)]
    assert len(recogniser.anchors) == 40
    assert np.mean(named == np.array(OBJECTS)[steps_at(NEW.labels, NEW.frames().middle_s)]) > 0.95


def test_actions_alone_teach_that_pauses_are_background():
    def doing_something(each):
        return replace(each, labels=[], actions=[replace(span, verb="do", objects=()) for span in each.actions])

    recordings = [doing_something(recording(seed, order, pause_s=6)) for seed, order in enumerate(ORDERS)]
    heads, new = fit_frame_heads(recordings, NO_TEXT, QUICK), recording(99, (1, 2, 3), pause_s=6)
    moments = new.frames()
    near = steps_at([replace(span, start_s=span.start_s - 6) for span in new.labels], moments.middle_s)
    text = 2 * np.eye(4)[near][:, 1:] - 1.5
    assert f1(new.labels, evidence(None, moments, scores=text)) < 0.8
    assert f1(new.labels, evidence(heads, moments, scores=text)) > 0.9


def test_reordered_reworded_and_deleted_steps_keep_what_was_learnt(heads):
    edited = ["fill the large bowl well", "Slice the ripe tomato."]
    truth = [replace(span, step={3: 1, 1: 2}.get(span.step, 0)) for span in NEW.labels]
    assert f1(truth, evidence(heads, NEW.frames(), edited)) > 0.9


def test_a_new_step_is_found_by_its_text(heads):
    truth = [replace(span, step=span.step or 4) for span in NEW.labels]
    text = np.full((len(NEW.frames().weight), 4), -1.0)
    text[:, 3] = np.where(steps_at(truth, NEW.frames().middle_s) == 4, 3, -5)
    assert f1(truth, evidence(heads, NEW.frames(), [*STEPS, "Wipe the counter"], text)) > 0.9


def test_another_recipe_gets_nothing_from_the_step_labels(heads):
    other = ["Slice the ripe onions", "Wash the green beans", "Open the printer"]
    assert np.array_equal(evidence(heads, NEW.frames(), other).scores, evidence(None, NEW.frames(), other).scores)


def test_a_model_does_not_overrule_a_firm_no(heads):
    assert f1(NEW.labels, evidence(heads, NEW.frames(), scores=np.full((len(NEW.frames().weight), 3), -15.0))) == 0


def test_labels_outweigh_a_text_that_proved_wrong():
    def wrong(each):
        return 12 * np.eye(4)[steps_at(each.labels, each.frames().middle_s)][:, :3] - 3

    recordings = [steps_only(recording(seed, order)) for seed, order in enumerate(ORDERS[:2])]
    recordings = [replace(each, zero_shot=evidence(None, each.frames(), scores=wrong(each))) for each in recordings]
    assert f1(NEW.labels, evidence(fit_frame_heads(recordings, NO_TEXT, QUICK), NEW.frames(), scores=wrong(NEW))) > 0.85


def test_unscored_time_is_not_learnt():
    blanked = replace(
        recording(0), labels=[replace(span, step=-1) if span.step == 2 else span for span in recording(0).labels]
    )
    (head,) = fit_frame_heads([steps_only(blanked)], NO_TEXT, QUICK).recipes
    seconds = {span.step: span.duration_s for span in blanked.labels}
    assert head.shares == pytest.approx(
        np.array([seconds[0], seconds[1], 0, seconds[3]]) / (sum(seconds.values()) - seconds[-1])
    )


def test_the_seed_fixes_the_model():
    def weights(seed):
        settings = QUICK.model_copy(update={"seed": seed})
        return fit_segment_heads([recording(0)], settings).recipes[0].network.output

    assert np.array_equal(weights(0), weights(0))
    assert not np.array_equal(weights(0), weights(1))


def test_a_segment_takes_its_step_from_its_neighbours():
    def table(order):
        rows = [(step, verb, name) for step in order for verb, name in [("take", "knife"), ("cut", OBJECTS[step])] * 2]
        return [Span(2 * index, 2 * index + 2, step, verb, (name,)) for index, (step, verb, name) in enumerate(rows)]

    new, *others = map(table, permutations(range(4)))
    heads = fit_segment_heads([LabelledRecording(STEPS, each, each) for each in others], QUICK)
    assert f1(new, evidence(heads, action_moments(new))) > 0.9
