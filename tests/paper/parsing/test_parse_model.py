"""Parsing with a Stanza model, and fetching one."""

import json
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from typer.testing import CliRunner

from benchmarks.paper.parse_f1 import f1_by_role
from stepalign.cli.main import app
from stepalign.core.errors import InputError
from stepalign.paper.parsing.model import stanza_weights
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.syntax import Parser


@pytest.fixture(scope="module")
def parse(shared):
    parser = Parser(shared / "models/stanza")
    return lambda *texts: parse_steps(list(texts), parser.trees(list(texts)))


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder that Stanza's downloader is pointed at."""
    import stanza

    folder = tmp_path / "served"
    folder.mkdir()
    monkeypatch.setenv("STEPALIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        mirror = {"resources_url": address, "resources_version": "test", "model_url": address + "/{lang}/{filename}"}
        monkeypatch.setattr(stanza, "download", partial(stanza.download, **mirror))
        yield folder
        server.shutdown()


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


def test_once_downloaded_the_model_needs_no_network(shared, served, monkeypatch):
    (served / "resources_test.json").symlink_to(shared / "models/stanza/resources.json")
    (served / "en").symlink_to(shared / "models/stanza/en")
    first = stanza_weights(None)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))
    assert stanza_weights(None) == first
    (step,) = parse_steps(["Slice the bread"], Parser(first.path).trees(["Slice the bread"]))
    assert step.primary == ["bread"]


def test_a_model_that_cannot_be_fetched_is_not_taken_for_present(served):
    for _ in range(2):
        with pytest.raises(InputError, match=r"models\.stanza_dir.*cannot be fetched"):
            stanza_weights(None)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match=f"{tmp_path.name}: not a Stanza folder"):
        Parser(tmp_path)
