"""The method as users call it."""

import csv
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from miniature.layouts import write_beoid
from miniature.scene import make_scene
from runs import jobs_named, stepalign

from stepalign.config.datasets import Dataset
from stepalign.config.paper import Similarity
from stepalign.inputs.dataset import list_recordings
from stepalign.inputs.load import labels_of, steps_of
from stepalign.inputs.recording import Recording
from stepalign.networks.weights import Weights
from stepalign.outputs.scores.measures import mean, score_video
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.syntax import Parser
from stepalign.paper.similarity.assign import assign, equal_slices
from stepalign.paper.similarity.source import Source
from stepalign.paper.similarity.stage import all_terms
from stepalign.paper.truth import given_segments

SNAKEFILE = Path(__file__).parents[3] / "Snakefile"


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "recipe.txt").write_text("1. Slice a tomato\n2. Pour milk into a mug\n")
    return tmp_path / "recipe.txt"


def test_a_segments_table_is_aligned_by_its_objects_and_not_its_verbs(shared, recipe, tmp_path):
    table = tmp_path / "take 1.csv"
    table.write_text("start_s,end_s,verb,objects\n0,2,slice,Milk|fridge\n3,4,pour,passport\n5,9,pour,tomato\n")
    stand_ins = shared / "models/stand_ins.yaml"
    stepalign("align", recipe, table, "--out", tmp_path / "out", "--method", "paper", "--config", stand_ins)
    rows = csv.DictReader((tmp_path / "out/steps.csv").read_text().splitlines())
    assert [(row["video"], float(row["start_s"]), row["step"]) for row in rows] == [
        ("take 1", 0, "2"),
        ("take 1", 5, "1"),
    ]


def test_a_baseline_is_unsure_of_the_steps_that_it_places(recipe, tmp_path):
    (tmp_path / "take.csv").write_text("start_s,end_s,verb,objects\n0,2,slice,tomato\n")
    printed = stepalign("align", recipe, tmp_path / "take.csv", "--out", tmp_path, "--method", "equal_slices").stdout
    (placed,) = csv.DictReader((tmp_path / "steps.csv").read_text().splitlines())
    rows = csv.DictReader((tmp_path / "verdicts.csv").read_text().splitlines())
    assert [(row["verdict"], row["probability"]) for row in rows] == [
        ("unsure" if step == placed["step"] else "not_seen", "") for step in "12"
    ]
    assert "unsure         0:00.0-0:02.0\n" in printed
    assert "percentage" not in printed


def test_a_video_without_anything_to_learn_from_is_refused(recipe, tmp_path):
    make_scene(action_s=0.2).write_video(tmp_path / "take.mp4")
    done = stepalign(
        "align", recipe, tmp_path / "take.mp4", "--out", tmp_path / "out", "--method", "paper", check=False
    )
    assert done.returncode == 1
    assert "take.mp4: the method paper must first learn" in done.stderr


def test_row_vi_needs_no_video(tmp_path):
    write_beoid(tmp_path / "whole", takes=2, recipes=1, action_s=0.2)
    shutil.copytree(tmp_path / "whole/steps", tmp_path / "data/beoid/steps")
    command = [sys.executable, "-m", "snakemake", "row_vi", "--dry-run", "-s", SNAKEFILE]
    done = subprocess.run(
        command, cwd=tmp_path, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True
    )
    assert {job.split()[0] for job in jobs_named(done.stdout)} - {"label_problems"} == {
        *("stanza_model", "models", "parsing", "similarity_weights", "similarity", "equal_slices"),
        *("steps", "scores", "alignment_table"),
    }


def test_the_default_weights_on_the_real_labels(shared):
    parser, vectors, scores = Parser(shared / "models/stanza"), Weights.local(shared / "models/vectors.bin"), {}
    for layout in ("egtea", "beoid"):
        listed = list_recordings(Dataset(path=shared / "data" / layout, layout=layout))
        labelled = {each.id: each for each in listed if each.labels}
        sources = {id: Source(id, each.recipe_id, partial(given_segments, each)) for id, each in labelled.items()}
        texts = {each.recipe_id: steps_of(each) for each in labelled.values()}
        recipes = {name: parse_steps(steps, parser.trees(steps)) for name, steps in texts.items()}
        terms = all_terms(sources, recipes, vectors, Similarity().spread)
        scores[layout] = mean(score_video(labels_of(labelled[id]), assign(terms[id], Similarity())) for id in terms)
    assert scores["egtea"].precision_on_steps >= 0.635
    assert scores["egtea"].recall >= 0.55
    assert scores["beoid"].f1 >= 0.84


def test_equal_slices_divide_the_scored_part_alone(recipe, tmp_path):
    (tmp_path / "labels.csv").write_text(
        "1,0,24,Take,cup\n1,240,264,Cut,tomato\n2,288,312,Pour,milk\n0,900,960,Put,cup\n"
    )
    recording = Recording("a", "a", recipe, labels=tmp_path / "labels.csv", layout="egtea", scored_s=(5, 30))
    slices = equal_slices(given_segments(recording), 2)
    assert [(span.start_s, span.end_s, span.step) for span in slices] == [(10, 11, 1), (12, 13, 2)]
