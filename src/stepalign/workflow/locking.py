"""Having a project's folder to oneself, and clearing up after a run that was killed."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from filelock import FileLock, Timeout

from stepalign.core.errors import InputError
from stepalign.workflow import events, paths
from stepalign.workflow.snakemake_internals import STATE


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Have a folder to oneself: wait for any other run there, and clear up after one that was killed."""
    state = folder / STATE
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
    return folder / STATE / "stepalign.running"


def clear_up(folder: Path, locked: bool = True) -> None:
    """End the jobs that an unfinished run left behind, and remove its partial files, and its locks if it left any."""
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
    if locked:
        unlock(folder)
    for partial in list((folder / paths.ROOT).rglob(".partial-*")):
        shutil.rmtree(partial) if partial.is_dir() else partial.unlink(missing_ok=True)
    running_marker(folder).unlink()


def unlock(folder: Path) -> None:
    """With a workflow of no rules, since Snakemake plans the jobs first, which the project's inputs may not allow."""
    with TemporaryDirectory() as scratch:
        (empty := Path(scratch, "Snakefile")).touch()
        options = ["--unlock", "--snakefile", str(empty), "--workflow-profile", "none"]
        # If this fails, the next run is locked out, and says so.
        subprocess.run([sys.executable, "-m", "snakemake", *options], cwd=folder, capture_output=True, check=False)
