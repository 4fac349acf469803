"""What a rule's script is given: only the settings and recordings that its key covers."""

import json
import os
import shutil
import sys
import time
import traceback
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any, Self

from stepalign.config.root import Config
from stepalign.config.section import Method
from stepalign.core import progress
from stepalign.core.errors import InputError, VideoError
from stepalign.core.fingerprint import digest
from stepalign.inputs.recording import Recording
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights
from stepalign.workflow import events
from stepalign.workflow.project import Project
from stepalign.workflow.screening import remember_refusal

CHECKPOINTS = Path("results/checkpoints")


class Job:
    """As a context, it sends output to the rule's log, reports progress, and turns bad input into one message."""

    def __init__(self, snakemake: Any) -> None:
        self.input, self.output, self.wildcards = snakemake.input, snakemake.output, snakemake.wildcards
        self.threads: int = snakemake.threads
        self.log = Path(snakemake.log[0])
        self.title = " ".join([snakemake.rule, *(value for name, value in self.wildcards.items() if name != "dataset")])
        self.key = json.loads(snakemake.params.key)
        self.extra = self.key["extra"]
        self.project = Project(Config.model_validate(snakemake.config))

    @cached_property
    def config(self) -> Any:
        sections = {name.split(".")[0] for name in self.key["settings"]} - {"fast_runtime"}
        return SimpleNamespace(**{name: getattr(self.project.config, name) for name in sections})

    @cached_property
    def recordings(self) -> list[Recording]:
        listed = self.project.listed(self.wildcards.dataset)
        return [listed[name] for name in self.key["recordings"]]

    @property
    def recording(self) -> Recording:
        (only,) = self.recordings
        return only

    @property
    def method(self) -> Method:
        return Method(**self.key["method"])

    @property
    def runtime(self) -> Runtime:
        """For a rule that asks for `gpu=project.gpus`."""
        (name,) = self.key["settings"].keys() & {"runtime", "fast_runtime"}
        return replace(getattr(self.project, name), threads=self.threads)

    @property
    def cpu_runtime(self) -> Runtime:
        """For a rule that asks for no GPU, and so has none on a cluster. Any processor can do fp32."""
        return self.runtime if self.runtime.device == "cpu" else Runtime("cpu", "fp32", self.threads)

    def weights(self, model: str) -> Weights:
        """Of `models.MODEL`. The rule must have results/models/MODEL.json among its inputs."""
        (record,) = {path for path in self.input if path == f"results/models/{model}.json"}
        source = Path(getattr(self.project.config.models, model) or "")
        return Weights.local(source) if source.is_absolute() else Weights.read(record)

    @cached_property
    def checkpoint(self) -> Path:
        """A path for unfinished work. It outlives a crash, but not success or a change of key or input."""
        version = digest([self.key, [Path(path).stat().st_mtime_ns for path in self.input]])
        for older in self._checkpoints.glob("*"):
            if older.name != version:
                shutil.rmtree(older)
        (self._checkpoints / version).mkdir(parents=True, exist_ok=True)
        return self._checkpoints / version / "checkpoint"

    @property
    def _checkpoints(self) -> Path:
        return CHECKPOINTS / digest(str(self.log))

    def __enter__(self) -> Self:
        self._terminal, self._reported_at = os.dup(2), time.monotonic()
        with self.log.open("w") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        progress.listeners.append(self._report)
        return self

    def _report(self, share: float) -> None:
        if time.monotonic() - self._reported_at > (0.5 if events.is_launched() else 30):
            self._reported_at = time.monotonic()
            self._tell(f"{self.title}: {share:.0%}", title=self.title, share=share)

    def _tell(self, text: str, **event: Any) -> None:
        if events.is_launched():
            events.send(self._terminal, **event)
        else:
            os.write(self._terminal, f"{text}\n".encode(errors="replace"))

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is None:
            shutil.rmtree(self._checkpoints, ignore_errors=True)
            self._tell(f"{self.title}: done", title=self.title, share=None)
            return
        if isinstance(error, KeyboardInterrupt):
            sys.exit(130)
        if isinstance(error, VideoError):
            remember_refusal(error, Path())
        message = str(error)
        if not isinstance(error, InputError):
            traceback.print_exception(error)
            message = f"{self.title} failed with {type(error).__name__}: {error} (see {self.log.absolute()})"
        self._tell(f"Error: {message}", error=message, refusal=isinstance(error, VideoError))
        print(message, file=sys.stderr)
        sys.exit(1)
