"""What the Snakefile itself calls."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stepalign.common.errors import InputError
from stepalign.config.load import load_config
from stepalign.workflow import events
from stepalign.workflow.project import Project
from stepalign.workflow.targets import default_targets

PROJECT_CONFIG = Path("config/config.yaml")


@contextmanager
def one_message() -> Iterator[None]:
    """End the run with the message alone, where Snakemake would wrap it in a traceback."""
    try:
        yield
    except InputError as error:
        if events.is_launched():
            events.send(2, error=str(error), refusal=False)
        else:
            print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)


def open_project(workflow: Any, config: dict) -> Project:
    """Read the config files again, since Snakemake's merged copy no longer says which file each path came from."""
    own = [PROJECT_CONFIG] if PROJECT_CONFIG.exists() else []
    with one_message():
        settings = load_config([*own, *workflow.config_settings.configfiles], workflow.config_settings.config)
    config.clear()
    config.update(settings.model_dump(mode="json"))
    return Project(settings)


def everything(project: Project, quiet: bool = False) -> list[str]:
    with one_message():
        return default_targets(project, quiet)


def everything_then_refusals(project: Project) -> list[str]:
    targets = everything(project)
    return ["results/refused/report"] if project.refused() else targets
