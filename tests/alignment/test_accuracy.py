"""With the real models, on real labels."""

import json
from itertools import product

import numpy as np
import pytest

from benchmarks.accuracy import cases, trained_folds, tune_tables
from benchmarks.accuracy.cases import Case, Take
from benchmarks.accuracy.material import Constants, Material
from benchmarks.accuracy.measure import claimed, equal_slices_f1, results, scores
from stepalign.core.spans import Span

FOODS = ["onion", "carrot", "potato", "garlic", "leek", "celery", "turnip", "pepper", "tomato", "cabbage"]
LAB_VERBS = ["label", "weigh", "rinse", "vortex", "centrifuge", "heat", "cool", "fill", "seal", "shake"]


@pytest.fixture(scope="module")
def material(shared, tmp_path_factory):
    return Material(shared / "data", tmp_path_factory.mktemp("embeddings"), threads=2)


def test_the_shipped_constants_are_the_tuned_ones():
    assert tune_tables.constants_of(json.loads(tune_tables.FITTED.read_bytes())["all"]) == Constants()


def test_the_folds_hold_each_recipe_once(material):
    assert sorted(sum(tune_tables.FOLDS, ())) == sorted(case.recipe for case in material.egtea + material.beoid)


def test_egtea(material):
    together = scores(material.encode(material.egtea))
    assert together.precision >= 0.76
    assert together.f1 >= 0.75
    assert scores(material.encode(cases.alone(material.egtea))).f1 >= 0.70


def test_beoid(material):
    assert scores(material.encode(material.beoid)).f1 >= 0.95


def test_cooking_is_not_given_to_the_steps_of_office_and_gym_tasks(material):
    assert claimed(material.encode(cases.against(material.egtea[:2], material.beoid))) <= 0.1


@pytest.mark.parametrize(
    "actions",
    [
        list(product(["wash", "peel", "slice", "fry", "stir"], FOODS[:6])),
        list(product(LAB_VERBS, FOODS)),
        [(verb, f"tube {number}") for number in range(1, 11) for verb in LAB_VERBS],
    ],
)
def test_steps_that_share_objects_and_verbs_are_told_apart(actions, tmp_path):
    rows = [Span(6 * step, 6 * step + 5, step, verb, (thing,)) for step, (verb, thing) in enumerate(actions, 1)]
    case = Case("protocol", [f"{verb.title()} the {thing}" for verb, thing in actions], [Take("table", rows)])
    assert scores(Material(tmp_path, tmp_path).encode([case])).f1 >= 0.95


def test_first_person_video(material):
    assert scores(material.encode(material.first_person)).f1 >= 0.62


def test_verdicts_on_first_person_video(material):
    videos, performed, absent = material.first_person, [], []
    for take, found in results(material.encode(cases.with_a_step_never_done(videos) + cases.excerpts(videos, 0, 0.5))):
        for step, each in enumerate(found.verdicts, 1):
            (performed if step in take.steps else absent).append(each.verdict)
    performed, absent = np.array(performed), np.array(absent)
    assert np.mean(performed == "done") >= 0.6
    assert np.mean(performed == "not_seen") <= 0.05
    assert np.mean(absent == "done") <= 0.1
    assert np.mean(absent == "not_seen") >= 0.35
    assert claimed(material.encode(cases.against(videos, material.unrelated))) <= 0.05


def test_where_the_text_says_nothing_the_result_is_about_that_of_equal_slices(material):
    silent = cases.without_text(material.first_person)
    assert scores(material.encode(silent)).f1 >= np.mean([equal_slices_f1(case) for case in silent]) - 0.01


def test_one_labelled_video_nearly_solves_a_task(material):
    washing = material.task(material.data / "real/fixed_camera/hand_wash/recipe.txt", most=2)
    first, second = trained_folds.subjects_of(material, [washing])
    assert trained_folds.mean_f1(trained_folds.predict(material, [first.recording], [second])) >= 0.88
