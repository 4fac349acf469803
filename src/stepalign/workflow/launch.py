"""Running the workflow in a folder, for the command line and the Python API."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil
import yaml
from filelock import FileLock, Timeout

from stepalign.config.load import load_config, overlay
from stepalign.config.root import Config
from stepalign.core.errors import InputError
from stepalign.core.files import write_text
from stepalign.workflow import events
from stepalign.workflow.display import Display
from stepalign.workflow.home import HOME
from stepalign.workflow.project import Project

REQUEST = Path("results/request")
"""The sheet and settings of a folder's last command."""
LOG = Path("logs/snakemake.log")

Targets = Callable[[Project], list[str]]


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Have a folder to oneself: wait for any other run there, and clear up after one that was killed."""
    state = folder / ".snakemake"
    try:
        state.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be used as the output folder ({error.strerror})") from None
    lock = FileLock(state / "stepalign.lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another run in {folder} to finish.", file=sys.stderr)
        lock.acquire()
    try:
        clear_up(folder)
        yield
    finally:
        lock.release()


def running_marker(folder: Path) -> Path:
    return folder / ".snakemake" / "stepalign.running"


def clear_up(folder: Path) -> None:
    """End the jobs that an unfinished run left behind, and remove its locks and partial files."""
    if not running_marker(folder).exists():
        return
    here = str(folder.resolve())
    left = [
        each
        for each in psutil.process_iter(["environ"])
        if (each.info["environ"] or {}).get(events.LAUNCHED_IN) == here
    ]
    for process in left:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(left, timeout=2)
    shutil.rmtree(folder / ".snakemake" / "locks", ignore_errors=True)
    for partial in list((folder / "results").rglob(".partial-*")):
        shutil.rmtree(partial) if partial.is_dir() else partial.unlink(missing_ok=True)
    running_marker(folder).unlink()


def stored_config(folder: Path) -> Config:
    """The config of a project folder, or else that of the last command with this output folder."""
    for path in (folder / "config.yaml", folder / "config" / "config.yaml", folder / REQUEST / "config.yaml"):
        if path.exists():
            return load_config([path], folder=folder)
    raise InputError(
        f"{folder}: no config.yaml here, and no results of `stepalign align`; `stepalign init` starts a project"
    )


def user_config(config: Path | str | Mapping[str, Any] | None, overrides: Mapping[str, Any]) -> Config:
    files, given = ([config], {}) if isinstance(config, str | Path) else ([], dict(config or {}))
    return load_config(files, overlay(given, dict(overrides)))


def request_config(
    config: Path | str | Mapping[str, Any] | None, dataset: str, sheet: Path, overrides: Mapping[str, Any]
) -> Config:
    """The user's config, as a file or a dict, with this sheet as its only data set."""
    settings = user_config(config, overlay(dict(overrides), {"datasets": {dataset: {"path": sheet}}}))
    others = {name: None for name in settings.datasets if name != dataset}
    return settings.model_copy(update={"datasets": settings.datasets | others})


def run(
    folder: Path,
    config: Config,
    targets: Targets,
    cores: int | None = None,
    quiet: bool = False,
    profile: str | None = None,
) -> Project:
    """Make the targets, leaving out bad videos, which the returned project's `refused()` names."""
    with hold(folder):
        write_text(folder / REQUEST / "config.yaml", yaml.safe_dump(config.model_dump(mode="json"), sort_keys=False))
        errors: dict[str, bool] = {}
        while True:
            project = Project(config, folder)
            wanted = targets(project)
            earlier, errors = errors, snakemake(folder, wanted, cores, quiet, profile) if wanted else {}
            if not errors:
                return project
            # A video that a job found damaged is set aside by the next pass.
            if not all(errors.values()) or errors == earlier:
                raise InputError("\n".join(errors))


def raise_refusals(project: Project) -> None:
    if refused := project.refused():
        raise InputError("\n".join(map(str, refused)))


def snakemake(folder: Path, targets: list[str], cores: int | None, quiet: bool, profile: str | None) -> dict[str, bool]:
    """One run. Gives its error messages, and for each whether it refuses a video."""
    command = [
        *(sys.executable, "-m", "snakemake", "--snakefile", str(HOME / "Snakefile"), "--nocolor"),
        *("--workflow-profile", str(HOME / "profiles" / "default")),
        *("--configfile", str(REQUEST / "config.yaml"), *placement(cores, profile), "--", *targets),
    ]
    environment = os.environ | {events.LAUNCHED_IN: str(folder.resolve())}
    errors: dict[str, bool] = {}
    (folder / LOG).parent.mkdir(exist_ok=True)
    running_marker(folder).touch()
    with (
        (folder / LOG).open("w", encoding="utf-8") as log,
        Display(quiet) as display,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        try:
            for raw in process.stdout or ():
                line = raw.decode(errors="replace")
                if not (event := events.receive(line)):
                    log.write(line)
                    display.snakemake_said(line)
                elif "error" in event:
                    errors[event["error"]] = event["refusal"]
                else:
                    display.job_said(event["title"], event["share"])
        except BaseException:
            clear_up(folder)
            raise
    # A lock that stopped the run is someone else's.
    if process.returncode and b"LockException" not in (folder / LOG).read_bytes():
        clear_up(folder)
    running_marker(folder).unlink(missing_ok=True)
    return (errors or {cause_in(folder / LOG): False}) if process.returncode else {}


def placement(cores: int | None, profile: str | None) -> list[str]:
    if not profile:
        return ["--cores", str(cores or usable_cores())]
    if profile == "slurm" and not find_spec("snakemake_executor_plugin_slurm"):
        raise InputError("Slurm needs Snakemake's plugin for it: install stepalign with the extra `slurm`")
    folder = HOME / "profiles" / "slurm" if profile == "slurm" else Path(profile).absolute()
    return ["--profile", str(folder), "--local-cores", str(cores or 2)]  # a submit host is shared


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cause_in(log: Path) -> str:
    text = log.read_text(encoding="utf-8")
    if raised := re.search(r"^\s*InputError: (.*?)\n(?:Wildcards|Traceback):", text, re.MULTILINE | re.DOTALL):
        return raised[1]
    if unknown := re.search(r"No rule to produce (\S+)", text):
        return f"{unknown[1]}: no rule makes this target"
    if "LockException" in text:
        return (
            f"{log.parent.parent}: Snakemake is running here, or was killed; if it was, run `snakemake --unlock` there"
        )
    return f"the workflow stopped; see {log}, which ends:\n" + "\n".join(text.strip().splitlines()[-8:])
