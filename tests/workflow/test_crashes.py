"""Whatever stops a run, the same command carries on to the result of an unbroken one."""

import os
import resource
import signal
import subprocess
import time

import numpy as np
import psutil
import pytest
from clips import write_clip
from miniature.layouts import write_sheet
from runs import PROGRAM, jobs_in, stepalign

from stepalign.core.store import open_store
from stepalign.workflow.home import HOME

STORES = "results/embeddings/inputs"


@pytest.fixture(scope="module")
def arguments(tmp_path_factory, tiny_config):
    folder = tmp_path_factory.mktemp("crashes")
    quick = {"preset": "ultrafast"}
    videos = [write_clip(folder / f"{name}.mp4", np.arange(1000) / 2, options=quick) for name in "ab"]
    return ["align", HOME / "examples/recipe.txt", *videos, "--config", tiny_config, "--cores", "1", "--out"]


def contents(out):
    arrays = {}
    for path in (out / STORES).glob("[!.]*.h5"):
        with open_store(path) as store:
            arrays[path.name] = store["embedding"][:].tobytes()
    return arrays


@pytest.fixture(scope="module")
def unbroken(arguments, tmp_path_factory):
    """Made by two runs at once in one folder, of which one must wait and then find nothing to do."""
    out = tmp_path_factory.mktemp("unbroken")
    runs = [subprocess.Popen([PROGRAM, *arguments, out], stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in "ab"]
    (first, first_errors), (second, second_errors) = (run.communicate() for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert first == second
    assert b"Waiting for another run" in first_errors + second_errors
    assert jobs_in(out) == set()
    return (out / "steps.csv").read_text(), contents(out)


def writing_store(number):
    return lambda out: len(list((out / STORES).glob("[ab].h5"))) == number and any((out / STORES).glob(".partial-*"))


def aligning(out):
    return any((out / "logs/evidence").rglob("*.log"))


@pytest.mark.parametrize(
    ("moment", "stop", "finished"),
    [
        (writing_store(0), lambda pid: os.kill(pid, signal.SIGKILL), 0),
        (writing_store(1), lambda pid: os.killpg(pid, signal.SIGKILL), 1),
        (writing_store(1), lambda pid: os.killpg(pid, signal.SIGINT), 1),
        (aligning, lambda pid: psutil.Process(pid).children()[0].kill(), 2),
    ],
    ids=["kill the command alone", "kill everything", "Ctrl-C", "kill Snakemake alone"],
)
def test_a_stopped_run_carries_on(tmp_path, arguments, unbroken, moment, stop, finished):
    with subprocess.Popen(
        [PROGRAM, *arguments, tmp_path],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background jobs ignore it
    ) as run:
        while not moment(tmp_path):
            assert run.poll() is None, "the run ended before the moment came"
            time.sleep(0.002)
        stop(run.pid)
        assert b"Traceback" not in run.communicate()[1]
    assert run.returncode != 0
    assert not (tmp_path / "steps.csv").exists()
    assert contents(tmp_path).items() <= unbroken[1].items()

    stepalign(*arguments, tmp_path)
    assert sum(job.startswith("embeddings") for job in jobs_in(tmp_path)) <= 2 - finished
    assert ((tmp_path / "steps.csv").read_text(), contents(tmp_path)) == unbroken
    assert not list(tmp_path.rglob(".partial-*"))


def test_a_failed_write_leaves_no_store(tmp_path, arguments, unbroken):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = stepalign(*arguments, tmp_path, check=False, preexec_fn=small_disk)
    assert done.returncode == 1
    assert "File too large" in done.stderr
    assert not list((tmp_path / STORES).glob("*"))
    stepalign(*arguments, tmp_path)
    assert ((tmp_path / "steps.csv").read_text(), contents(tmp_path)) == unbroken


def test_training_that_is_killed_carries_on(tmp_path, tiny_siglip):
    write_sheet(tmp_path, takes=2, recipes=1)
    settings = f"models: {{embeddings: {tiny_siglip}}}\ntrained: {{features: [embeddings], fitting: {{networks: 1}}}}"
    (tmp_path / "settings.yaml").write_text(settings)
    arguments = ["train", tmp_path / "sheet.csv", "--config", tmp_path / "settings.yaml", "--out"]
    with subprocess.Popen([PROGRAM, *arguments, tmp_path / "out"], start_new_session=True) as run:
        while not any((tmp_path / "out/logs/trained").rglob("*.log")):
            assert run.poll() is None, "the run ended before training began"
            time.sleep(0.002)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (tmp_path / "out/model.safetensors").exists()
    for out in ("out", "unbroken"):
        stepalign(*arguments, tmp_path / out)
    assert not any(job.startswith("embeddings") for job in jobs_in(tmp_path / "out"))
    assert (tmp_path / "out/model.safetensors").read_bytes() == (tmp_path / "unbroken/model.safetensors").read_bytes()
