"""With the real sentence model, on real labels."""

import json

import pytest

from benchmarks.accuracy import cases, tune
from benchmarks.accuracy.material import Constants, Material
from benchmarks.accuracy.zero_shot import claimed, scores, shipped


@pytest.fixture(scope="module")
def material(shared, tmp_path_factory):
    return Material(shared / "data", tmp_path_factory.mktemp("reels"))


def test_the_shipped_constants_are_the_tuned_ones():
    assert tune.constants_of(json.loads(tune.FITTED.read_bytes())["all"]) == Constants()


def test_the_folds_hold_each_recipe_once(material):
    assert sorted(sum(tune.FOLDS, ())) == sorted(case.recipe for case in material.egtea + material.beoid)


def test_egtea(material):
    together = scores(material.encode(material.egtea), shipped)
    assert together.precision >= 0.76
    assert together.f1 >= 0.75
    assert scores(material.encode(cases.alone(material.egtea)), shipped).f1 >= 0.70


def test_beoid(material):
    assert scores(material.encode(material.beoid), shipped).f1 >= 0.93


def test_cooking_is_not_given_to_the_steps_of_office_and_gym_tasks(material):
    _, share, _ = claimed(material, "", cases.against(material.egtea[:2], material.beoid))
    assert share <= 0.1
