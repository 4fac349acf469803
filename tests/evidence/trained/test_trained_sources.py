from pathlib import Path

import pytest

from stepalign.config.load import load_config
from stepalign.core.errors import InputError
from stepalign.evidence.trained.model import Model
from stepalign.workflow.plans.trained import evidence_inputs, features_to_learn, folds_to_use
from stepalign.workflow.project import Project

EXAMPLES = Path(__file__).parents[3] / "examples"
LAB = {"dataset": "lab", "recipe": "recipe"}


def project(folder, labelled, **trained):
    rows = [
        f"{EXAMPLES}/videos/take{take}.mp4,{EXAMPLES}/recipe.txt,"
        + (f"{EXAMPLES}/labels/take{take}.csv" if take <= labelled else "")
        for take in (1, 2, 3)
    ]
    (folder / "sheet.csv").write_text("\n".join(["video,recipe,labels", *rows]))
    return Project(
        load_config(overrides={"datasets": {"lab": {"path": "sheet.csv"}}, "trained": trained}, folder=folder), folder
    )


def test_each_video_is_predicted_without_its_own_labels(tmp_path):
    lab = project(tmp_path, labelled=2)
    folds = folds_to_use(lab, LAB)
    assert folds["take3"] == "all"
    taught = {name: [each.id for each in lab.training(LAB | {"fold": fold})] for name, fold in folds.items()}
    assert taught == {"take1": ["take2"], "take2": ["take1"], "take3": ["take1", "take2"]}


def test_the_only_labelled_video_is_predicted_by_no_model(tmp_path):
    assert folds_to_use(project(tmp_path, labelled=1), LAB) == {"take2": "all", "take3": "all"}


def test_without_labels_a_model_is_asked_for(tmp_path):
    with pytest.raises(InputError, match="--model"):
        folds_to_use(project(tmp_path, labelled=0), LAB)


def test_only_features_that_can_be_made_are_used(tmp_path):
    assert features_to_learn(project(tmp_path, 2), LAB) == ["embeddings"]
    assert features_to_learn(project(tmp_path, 2, features=["motion", "hand_cues"]), LAB) == ["motion"]
    with pytest.raises(InputError, match="nothing to make gaze from"):
        features_to_learn(project(tmp_path, 2, features=["gaze"]), LAB)


def test_a_model_of_tables_is_refused_for_videos(tmp_path):
    tables = Model.read(Path(__file__).parents[2] / "fixtures/v1/model.safetensors").segments
    Model(segments=tables).write(tmp_path / "model")
    with pytest.raises(InputError, match="cannot align videos"):
        evidence_inputs(project(tmp_path, 0, model="model"), LAB)
