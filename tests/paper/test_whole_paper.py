"""Plain `snakemake` on the miniature data sets with small networks: every result of the paper, from raw files."""

import csv
import os
import re
import subprocess
import sys
import zipfile
from functools import reduce
from pathlib import Path

import pytest
import yaml
from miniature.layouts import write_beoid, write_egtea
from miniature.networks import small_stores
from miniature.scene import HAND_PATHS, OBJECTS, RECIPES, step_texts
from miniature.trained_stages import SMALL_NETS
from miniature.words import unrelated_vectors, write_vectors

from stepalign.config.load import load_config, overlay
from stepalign.networks.weights import Weights
from stepalign.outputs.scores.scores_file import MEAN, read_scores
from stepalign.paper.parsing.steps import Action, ParsedStep, write_parsed
from stepalign.paper.tables.published import ALIGNMENT_TABLES, TABLE_1
from stepalign.workflow.project import Project

SNAKEFILE = Path(__file__).parents[2] / "Snakefile"
FITTED = [
    "proposals/egtea/{fold}/c3d_hands_motion.safetensors",
    "proposals/egtea/{fold}/daps.safetensors",
    "objects/egtea/{fold}/model.safetensors",
    "similarity/egtea/paper/{fold}.json",
    "similarity/egtea/paper_true_objects/{fold}.json",
    "bojanowski/egtea/{fold}/bojanowski_ours.json",
    "trained/egtea/{fold}.safetensors",
]


def snakemake(folder, *arguments):
    command = [sys.executable, "-m", "snakemake", *arguments, "-s", SNAKEFILE, "--cores", "2"]
    done = subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, "\n".join(re.findall("Error.*", done.stdout)) or done.stdout[-3000:]
    return done.stdout


def stand_in_for_the_parser(folder):
    """No Stanza model can be made in seconds, so without one the parse is put in place as a finished result."""
    (folder / "stanza").mkdir()
    steps = [
        ParsedStep(number=number, text=text, actions=[Action(verb=verb, primary=[noun])], root_verbs=[verb])
        for number, (text, (verb, noun)) in enumerate(zip(step_texts(0), RECIPES[0], strict=True), 1)
    ]
    Weights.local(folder / "stanza").write(folder / "results/models/stanza_dir.json")
    write_parsed(folder / "results/parsing/egtea.json", {"GreekSalad": steps})
    write_parsed(folder / "results/parsing/beoid.json", {"Sink": steps})
    return folder / "stanza"


def write_project(folder, tiny_siglip):
    write_egtea(folder / "data/egtea", takes=4, recipes=1)
    shared = os.environ.get("STEPALIGN_SHARED")
    own = {
        "datasets": {"example": None},
        "folds": {"count": 2},
        "crops": {"box": 240},
        "trained": {"fitting": {"networks": 1, "updates": 60}},
        "models": {
            "embeddings": str(tiny_siglip),
            "stanza_dir": str(Path(shared, "models/stanza").resolve() if shared else stand_in_for_the_parser(folder)),
            "word_vectors": str(write_vectors(folder / "vectors.bin", unrelated_vectors([*OBJECTS, *HAND_PATHS]))),
        },
    }
    (folder / "config").mkdir()
    (folder / "config/config.yaml").write_text(yaml.dump(reduce(overlay, [small_stores(folder), SMALL_NETS, own])))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_siglip):
    folder = tmp_path_factory.mktemp("paper")
    write_project(folder, tiny_siglip)
    snakemake(folder)
    return folder


def table(folder, name, **wanted):
    with (folder / f"results/tables/{name}.csv").open() as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def figure(folder, name, measure, **wanted):
    (row,) = table(folder, name, dataset="egtea", **wanted)
    return float(row[measure])


def test_every_row_is_made_from_every_video(folder):
    dataset, videos = "egtea", "4"
    assert len(table(folder, "table1", dataset=dataset, videos=videos)) == 3 * len(TABLE_1)
    for name, rows in ALIGNMENT_TABLES.items():
        made = table(folder, name, dataset=dataset, videos=videos)
        assert [row["method"] for row in made] == [row.method for row in rows]
    assert table(folder, "objects", dataset=dataset, videos=videos)
    assert table(folder, "figure2", dataset=dataset, videos=videos, lengths_from_labels="0")
    assert (folder / f"results/tables/alignment_{dataset}.png").read_bytes().startswith(b"\x89PNG")


def test_rows_stand_beside_the_papers_and_name_their_weights(folder):
    (full,) = table(folder, "table2", dataset="egtea", row="iv", paper="0.4905")
    (truth,) = table(folder, "table2", dataset="egtea", row="vi", paper="0.6830")
    assert "c3d=local seeded_c3d.pth" in full["weights"]
    assert "word_vectors=local vectors.bin" in truth["weights"]
    assert "c3d" not in truth["weights"]


def test_the_trained_stages_learn(folder):
    """Calling everything one action scores 0 for proposals, and guessing an object or a step a third at most."""
    assert figure(folder, "table1", "f1", method="BiLSTM: C3D + hands + head motion", iou="0.5") > 0.8
    assert figure(folder, "table1", "f1", method="Deep Action Proposals", iou="0.3") > 0.5
    assert figure(folder, "objects", "top1") > 0.8
    f1 = {row["method"]: float(row["f1"]) for row in table(folder, "table2", dataset="egtea")}
    assert f1["paper_true_objects"] > 0.99
    assert f1["paper"] > max(0.8, figure(folder, "table3", "f1", method="paper_only_time"))
    assert figure(folder, "table2", "precision_on_steps", method="trained") > 0.6


def test_a_second_run_does_nothing_and_the_report_holds_the_tables(folder):
    assert "Nothing to be done" in snakemake(folder)
    snakemake(folder, "--report", "report.zip")
    names = {Path(name).name for name in zipfile.ZipFile(folder / "report.zip").namelist()}
    assert {"table1.html", "table2.csv", "table3.html", "objects.csv", "figure2.png", "alignment_egtea.png"} <= names


def test_beoid_joins_without_redoing_egtea(folder):
    """Only the full method is run on it, since the other rows would double this module's time."""
    write_beoid(folder / "data/beoid", takes=2, recipes=1)
    assert "dataset=egtea" not in snakemake(folder, "--dry-run")
    snakemake(folder, "results/tables/alignment_beoid.png")
    assert read_scores(folder / "results/scores/beoid/paper.csv")[MEAN]["f1"] > 0.5


def falsify_labels(data, video):
    """Other times, objects and steps, in the authors' file and in the official one."""
    (steps,) = data.glob(f"steps/annotations/*/{video}.csv")
    steps.write_text("3,0,30,Cut,onion,\n2,31,60,Cut,sponge,\n1,100,150,Wash,cheese,\n")
    actions = data / "action_annotation/raw_annotations/action_labels.csv"
    kept = [line for line in actions.read_text().splitlines() if video not in line]
    actions.write_text("\n".join([*kept, f"99; {video}-0-2500; {video}; 0; 2500; Cut onion; Cut; onion", ""]))


def test_no_test_videos_labels_reach_a_folds_fitting(folder):
    """This changes the project, so it comes last."""
    project = Project(
        load_config([folder / "config/config.yaml"], {"datasets": {"egtea": {"path": folder / "data/egtea"}}}), folder
    )
    blind = [f"results/{name.format(fold=0)}" for name in FITTED]
    taught = [f"results/{FITTED[index].format(fold=1)}" for index in (0, 4)]
    before = {name: (folder / name).read_bytes() for name in blind + taught}
    for recording in project.folds.testing("egtea", "0"):
        falsify_labels(folder / "data/egtea", recording.name)
    for name in before:
        (folder / name).unlink()
    snakemake(folder, *before)
    assert [name for name in before if (folder / name).read_bytes() != before[name]] == taught
