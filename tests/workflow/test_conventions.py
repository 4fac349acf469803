"""What must hold of every rule, script and plan for the keys to be trusted."""

import ast
import inspect
import re
from importlib import import_module

import pytest

from stepalign.config.root import Config
from stepalign.evidence.trained.cues import CUES
from stepalign.features.catalogue import FEATURES, PAPER_FEATURES
from stepalign.workflow.home import HOME, PACKAGE, SCRIPTS

RULE_FILES = sorted((HOME / "rules").rglob("*.smk"))
RULES = {
    name: body
    for path in RULE_FILES
    for name, body in re.findall(r"^rule (\w+):\n((?:    .*\n)+)", path.read_text(), re.MULTILINE)
    if "script:" in body
}
LOGIC = (ast.If, ast.IfExp, ast.For, ast.While, ast.comprehension, ast.BoolOp, ast.BinOp, ast.FunctionDef, ast.Lambda)


def script_of(rule):
    return re.search(r'workflow/scripts/(.*)\.py"', RULES[rule])[1]


def plan_of(rule):
    script = (SCRIPTS / f"{script_of(rule)}.py").read_text()
    name = re.search(r"Job\(snakemake, (\w+)\)", script)[1]
    return getattr(import_module(re.search(f"from (\\S+) import {name}\n", script)[1]), name)


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_keyed_on_the_script_that_it_runs_and_on_that_scripts_plan(rule):
    plan = plan_of(rule)
    assert f'**planner.params({plan.__name__}, "{script_of(rule)}")' in RULES[rule]
    assert set(re.findall(r"planner.inputs\((\w+)", RULES[rule])) <= {plan.__name__}
    # A method would run in the job, where no key covers its code.
    assert [name for name, _ in inspect.getmembers(plan, inspect.isfunction)] == ["__init__"]


def test_the_jobs_that_may_run_on_cuda_are_those_that_ask_for_a_gpu():
    def source(rule):
        return "".join(map(inspect.getsource, plan_of(rule).__mro__[:-1]))

    using = {rule for rule in RULES if re.search("hardware.for_(networks|frame_embeddings)", source(rule))}
    assert "embeddings" in using
    assert using == {rule for rule, body in RULES.items() if "gpu=needs.gpus" in body}


def test_scripts_hold_no_logic():
    trees = {path.name: ast.parse(path.read_text()) for path in SCRIPTS.rglob("*.py")}
    assert len(trees) > len(RULES)
    assert [name for name, tree in trees.items() if any(isinstance(node, LOGIC) for node in ast.walk(tree))] == []


def test_paths_under_results_are_spelt_once():
    files = [HOME / "Snakefile", *RULE_FILES, *SCRIPTS.rglob("*.py"), *PACKAGE.rglob("*.py")]
    spelling = {path.name for path in files if re.search("""["']results["'/]""", path.read_text())}
    assert spelling == {"paths.py", "catalogue.py"}


def test_the_catalogue_agrees_with_the_rules_and_the_config():
    text = "".join(path.read_text() for path in RULE_FILES)
    rules = set(re.findall(r"^(?:use rule \w+ as|rule) (\w+)", text, re.M))
    assert {each.store for each in FEATURES.values()} - {None} <= rules
    assert {model for each in FEATURES.values() for model in each.models} <= dict(Config().models).keys()
    assert {name for name, each in FEATURES.items() if each.in_trained == "cue"} == CUES.keys()
    assert Config().proposals.feature_sets["c3d_hands_motion"] == list(PAPER_FEATURES)
