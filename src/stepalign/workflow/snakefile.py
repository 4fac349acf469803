"""What the Snakefile itself calls."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from stepalign.config.load import load_config
from stepalign.core.errors import InputError, VideoError
from stepalign.inputs.recording import Recording
from stepalign.workflow import events
from stepalign.workflow.home import HOME, PACKAGE
from stepalign.workflow.project import Project
from stepalign.workflow.targets import default_targets

PROJECT_CONFIG = Path("config/config.yaml")
RECORDS = Path("results/records")
REFUSALS = "results/refused/report"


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


class SnakefileProject(Project):
    def listed(self, dataset: str) -> dict[str, Recording]:
        with one_message():
            return super().listed(dataset)

    def screened(self, dataset: str) -> tuple[list[Recording], list[VideoError]]:
        known = dataset in self._screened
        usable, refused = super().screened(dataset)
        for error in [] if known else refused:
            print(f"Left out {error}", file=sys.stderr)
        return usable, refused

    def fail_on_refusals(self) -> None:
        """For a run with named targets. The `stepalign` command does this itself."""
        if self.refused() and not events.is_launched():
            with one_message():
                raise InputError("\n".join(map(str, self.refused())))

    def results(self, quiet: bool = False) -> list[str]:
        with one_message():
            return default_targets(self, quiet)

    def results_then_refusals(self) -> list[str]:
        targets = self.results()
        return [REFUSALS] if self.refused() else targets


def open_project(workflow: Any, config: dict) -> SnakefileProject:
    """Read the config files again, since Snakemake's merged copy no longer says which file each path came from."""
    own = [PROJECT_CONFIG] if PROJECT_CONFIG.exists() and not events.is_launched() else []
    with one_message():
        settings = load_config([*own, *workflow.config_settings.configfiles], workflow.config_settings.config)
    config.clear()
    config.update(settings.model_dump(mode="json"))
    if workflow.deployment_settings.deployment_method:
        describe_installation()
    keep_records_with_results()
    return SnakefileProject(settings)


def keep_records_with_results() -> None:
    """Snakemake takes a result whose key it has lost for current, and people delete .snakemake, or copy without it."""
    RECORDS.mkdir(parents=True, exist_ok=True)
    link = Path(".snakemake/metadata")
    link.with_name("incomplete").mkdir(parents=True, exist_ok=True)  # or Snakemake takes the folder for an old one
    with suppress(OSError):  # it is there already, or the file system has no links
        link.symlink_to(".." / RECORDS)


def describe_installation() -> None:
    """For envs/stepalign.post-deploy.sh."""
    os.environ.update(
        STEPALIGN_PACKAGE=str(PACKAGE),
        STEPALIGN_CONSTRAINTS=str(HOME / "constraints.txt"),
        STEPALIGN_REQUIREMENTS="\n".join(line for line in requires("stepalign") or [] if "extra ==" not in line),
    )
