import json
from types import SimpleNamespace

import numpy as np
import pytest

from stepalign.alignment.steps_file import read_steps
from stepalign.config.paper_networks import Bojanowski
from stepalign.core.errors import InputError
from stepalign.inputs.recording import Recording
from stepalign.paper.bojanowski.fold import run_bojanowski
from stepalign.paper.bojanowski.fold_file import join_folds
from stepalign.paper.bojanowski.paths import fold_files
from stepalign.paper.parsing.steps import ParsedStep

WILDCARDS = {"dataset": "lab", "method": "baseline"}


def test_each_video_gets_its_steps_from_the_fold_that_left_it_out(tmp_path):
    (tmp_path / "tea.txt").write_text("Pour the water.\n")
    (tmp_path / "labels.csv").write_text("start_s,end_s,step\n3,7,1\n")
    a, b = (Recording(id, f"take {id}", tmp_path / "tea.txt", labels=tmp_path / "labels.csv") for id in "ab")
    video = SimpleNamespace(duration_s=10, pooled=lambda edges_s: np.eye(2, dtype="f4")[[0] * 3 + [1] * 4 + [0] * 3])
    recipes = {"tea": [ParsedStep(number=1, text="Pour the water.", root_verbs=["pour"])]}
    for tested, training in ((a, b), (b, a)):
        path = tmp_path / tested.id
        run_bojanowski({"a": video, "b": video}, {"a": "tea", "b": "tea"}, recipes, [training], Bojanowski(), path)
        assert list(json.loads(path.read_text())["steps"]) == [tested.id]

    join_folds([tmp_path / "a", tmp_path / "b"], [a, b], tmp_path / "steps.csv")
    steps = {
        name: [(s.start_s, s.end_s, s.step) for s in spans]
        for name, spans in read_steps(tmp_path / "steps.csv").items()
    }
    assert steps == {"take a": [(3, 7, 1)], "take b": [(3, 7, 1)]}


def project_with(fold_of):
    return SimpleNamespace(fold_of=lambda _: fold_of, selected=lambda _: [SimpleNamespace(id=id) for id in "ac"])


def test_a_recipe_needs_only_the_folds_of_its_videos():
    files = fold_files(project_with({"a": 1, "b": 0}), WILDCARDS)
    assert files == ["results/bojanowski/lab/1/baseline.json", "results/bojanowski/lab/all/baseline.json"]


def test_too_few_labelled_videos_are_refused_before_any_work():
    with pytest.raises(InputError, match="at least two labelled videos"):
        fold_files(project_with({}), WILDCARDS)
