"""Parsing with a Stanza model, and fetching one."""

import json
import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from typer.testing import CliRunner

from benchmarks.paper.parse_f1 import f1_by_role
from stepalign.cli.main import app
from stepalign.common.errors import InputError
from stepalign.parsing.recipe import parse_steps
from stepalign.parsing.syntax import Parser


@pytest.fixture(scope="module")
def parse(shared):
    parser = Parser(shared / "models/stanza")
    return lambda *texts: parse_steps(list(texts), parser.trees(list(texts)))


@pytest.fixture
def served(tmp_path):
    """A folder, and an environment in which Stanza downloads from it."""
    folder = tmp_path / "served"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield (
            folder,
            os.environ
            | {
                "STEPALIGN_CACHE": str(tmp_path / "cache"),
                "STANZA_RESOURCES_URL": address,
                "STANZA_RESOURCES_VERSION": "test",
                "STANZA_MODEL_URL": address + "/{lang}/{filename}",
                "no_proxy": "127.0.0.1",
            },
        )
        server.shutdown()


def run_parse(tmp_path, environment):
    (tmp_path / "recipe.txt").write_text("1. Slice the bread\n")
    command = [sys.executable, "-c", "from stepalign.cli.main import main; main()", "parse", tmp_path / "recipe.txt"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "text",
    ["Slice tomatoes", "Top with cheese", "Heat oil in a pan", "Scan card", "Spread jam on toast", "Garnish with mint"],
)
def test_the_first_word_is_the_verb(parse, text):
    (step,) = parse(text)
    assert step.verbs == step.root_verbs == [text.split()[0].lower()]
    assert text.split()[-1].removesuffix("es") in step.primary + step.secondary


def test_a_step_of_several_sentences(parse):
    (step,) = parse("Separate a few pieces of lettuce. Put them on a plate.")
    assert [(action.verb, action.primary, action.secondary) for action in step.actions] == [
        ("separate", ["lettuce"], []),
        ("put", ["lettuce"], ["plate"]),
    ]


def test_odd_text_is_parsed_without_failing(parse):
    texts = [
        "...",
        "42",
        "Zwiebeln schälen",
        "把洋葱切碎",
        "<b>=SUM(A1)</b>",
        "and",
        "Please",
        "(it)",
        "stir " * 400,
        "\u200b",
    ]
    assert [step.text for step in parse(*texts)] == texts


def test_the_command_prints_json(shared, tmp_path):
    (tmp_path / "recipe.txt").write_text("1. Pour the milk, sugar and coffee into the mug\n2. Stir them\n")
    arguments = ["parse", str(tmp_path / "recipe.txt"), "--config", str(shared / "models/stand_ins.yaml")]
    first, second = json.loads(CliRunner().invoke(app, arguments).stdout)
    assert first == {
        "number": 1,
        "text": "Pour the milk, sugar and coffee into the mug",
        "actions": [{"verb": "pour", "primary": ["milk", "sugar", "coffee"], "secondary": ["mug"]}],
        "after": [],
    }
    assert second["after"] == [1]


def test_accuracy_on_recipes_left_out_of_the_tuning(shared):
    f1 = f1_by_role(shared / "data/recipe_graphs/dev.conllu", shared / "models/stanza")
    assert f1["primary"] >= 0.72
    assert f1["secondary"] >= 0.50


def test_the_model_is_downloaded_once(shared, served, tmp_path):
    folder, environment = served
    (folder / "resources_test.json").symlink_to(shared / "models/stanza/resources.json")
    (folder / "en").symlink_to(shared / "models/stanza/en")
    first = run_parse(tmp_path, environment)
    assert json.loads(first.stdout)[0]["actions"][0]["primary"] == ["bread"]
    for link in folder.iterdir():
        link.unlink()
    assert run_parse(tmp_path, environment).stdout == first.stdout


def test_a_model_that_cannot_be_fetched_gives_one_message(served, tmp_path):
    done = run_parse(tmp_path, served[1])
    assert done.returncode == 1
    assert "models.stanza_dir" in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "cache/stanza-en").exists()


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match=f"{tmp_path.name}: not a Stanza folder"):
        Parser(tmp_path)
