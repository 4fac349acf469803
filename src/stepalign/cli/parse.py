"""`stepalign parse`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from stepalign.cli.options import ConfigFile


def parse(recipe: Annotated[Path, typer.Argument(help="A text file of steps.")], config: ConfigFile = None) -> None:
    """Print each step's actions and objects as the `paper` method reads them, in JSON."""
    from stepalign.inputs.recipes.steps import read_recipe
    from stepalign.paper.parsing.model import stanza_weights
    from stepalign.paper.parsing.recipe import parse_recipes
    from stepalign.workflow.settings import load_settings

    texts = read_recipe(recipe)
    weights = stanza_weights(load_settings([config] if config else []).models.stanza_dir)
    steps = parse_recipes({"": texts}, weights.path)[""]
    print(json.dumps([step.model_dump(exclude={"root_verbs"}) for step in steps], indent=2))
