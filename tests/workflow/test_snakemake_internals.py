"""Against the installed Snakemake, with workflows of a few lines. A failure here means that Snakemake has changed."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from stepalign.core.errors import InputError
from stepalign.workflow.launch import FAILED
from stepalign.workflow.locking import unlock
from stepalign.workflow.snakemake_internals import keep_records_with_results, share_done, unknown_target, was_locked_out

SNAKEFILE = """
import json
from stepalign.workflow.snakemake_internals import config_layers

print("layers", json.dumps(config_layers(workflow), default=str))

class Plan:
    pass

rule copy:
    output: "results/value"
    params: plan=Plan(), key=config["value"]
    shell: "echo {params.key} > {output}"

rule crash:
    output: "results/value2"
    shell: "if [ {config[value]} = kill ]; then kill -9 0; fi; [ {config[value]} != fail ] && touch {output}"
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/Snakefile").write_text(SNAKEFILE)
    return tmp_path / "project"


def snakemake(folder, value, *arguments):
    command = [sys.executable, "-m", "snakemake", "--config", f"value={value}", "-c1", "--ri", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "start_new_session": True}
    return subprocess.run(command, cwd=folder, text=True, **options)


def result_with(folder, value):
    keep_records_with_results(folder)
    done = snakemake(folder, value)
    assert done.returncode == 0, done.stdout
    return (folder / "results/value").read_text().strip()


def without_links(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError("Operation not permitted")

    monkeypatch.setattr(Path, "symlink_to", refuse)


def test_settings_progress_and_a_param_that_is_no_plain_value(folder):
    (folder / "mine.yaml").write_text("other: 1")
    lines = snakemake(folder, "a", "--configfile", "mine.yaml").stdout.splitlines()
    (layers,) = (json.loads(line.removeprefix("layers")) for line in lines if line.startswith("layers"))
    assert ([Path(folder, file) for file in layers[0]], layers[1]) == ([folder / "mine.yaml"], {"value": "a"})
    assert [share for line in lines if (share := share_done(line))] == [1]
    assert "Nothing to be done" in snakemake(folder, "a").stdout
    assert unknown_target(snakemake(folder, "a", "results/other").stdout) == "results/other"


def test_a_lock_outlives_only_a_killed_run(folder):
    assert snakemake(folder, "fail", "crash").returncode == FAILED
    assert snakemake(folder, "kill", "crash").returncode == -signal.SIGKILL
    locked = snakemake(folder, "a", "crash")
    assert (was_locked_out(locked.stdout), locked.returncode) == (True, FAILED)
    unlock(folder)
    assert snakemake(folder, "a", "crash").returncode == 0


def test_records_outlive_snakemakes_folder_and_a_copy_that_follows_the_link(folder):
    assert result_with(folder, "a") == "a"
    shutil.rmtree(folder / ".snakemake")
    assert result_with(folder, "b") == "b"
    copy = shutil.copytree(folder, folder.with_name("copy"))
    assert not (copy / ".snakemake/metadata").is_symlink()
    assert result_with(copy, "c") == "c"
    shutil.rmtree(copy / ".snakemake")
    assert result_with(copy, "b") == "b"


def test_without_links_the_records_are_still_used_and_their_loss_is_refused(folder, monkeypatch):
    assert result_with(folder, "a") == "a"
    shutil.rmtree(folder / ".snakemake")
    without_links(monkeypatch)
    assert result_with(folder, "b") == "b"
    (folder / ".snakemake").rename(folder / "kept")
    with pytest.raises(InputError, match="said which results are current"):
        keep_records_with_results(folder)

    (folder / "kept").rename(folder / ".snakemake")
    monkeypatch.undo()
    keep_records_with_results(folder)
    shutil.rmtree(folder / ".snakemake")
    assert result_with(folder, "a") == "a"
