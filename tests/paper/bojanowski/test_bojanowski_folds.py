import json
from types import SimpleNamespace

import numpy as np

from stepalign.alignment.steps_file import read_steps
from stepalign.config.paper_networks import Bojanowski
from stepalign.core.spans import Span
from stepalign.paper.bojanowski.fold import run_bojanowski
from stepalign.paper.bojanowski.fold_file import join_folds
from stepalign.paper.parsing.steps import ParsedStep


def test_each_video_gets_its_steps_from_the_fold_that_left_it_out(tmp_path):
    video = SimpleNamespace(duration_s=10, pooled=lambda edges_s: np.eye(2, dtype="f4")[[0] * 3 + [1] * 4 + [0] * 3])
    recipes = {"tea": [ParsedStep(number=1, text="Pour the water.", root_verbs=["pour"])]}
    for tested, training in ("ab", "ba"):
        path, labels = tmp_path / tested, {training: [Span(3, 7, 1)]}
        run_bojanowski({"a": video, "b": video}, {"a": "tea", "b": "tea"}, recipes, labels, Bojanowski(), path)
        assert list(json.loads(path.read_text())["steps"]) == [tested]

    join_folds(
        [tmp_path / "a", tmp_path / "b"], {"a": "take a", "b": "take b"}, ["Pour the water."], tmp_path / "steps.csv"
    )
    steps = {
        name: [(s.start_s, s.end_s, s.step) for s in spans]
        for name, spans in read_steps(tmp_path / "steps.csv").items()
    }
    assert steps == {"take a": [(3, 7, 1)], "take b": [(3, 7, 1)]}
