"""A project as its rules see it: recordings, folds, methods and keys. Rules call this, and hold no logic."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from stepalign.config.datasets import BUILT_IN, Dataset
from stepalign.config.root import Config
from stepalign.config.section import Method
from stepalign.core.code_digest import code_digest
from stepalign.core.errors import InputError, VideoError
from stepalign.core.files import write_text
from stepalign.core.fingerprint import fingerprint
from stepalign.inputs.folds import assign_folds
from stepalign.inputs.recording import Recording
from stepalign.networks.runtime import Runtime, quickest
from stepalign.workflow.home import SCRIPTS
from stepalign.workflow.screening import screen

Wildcards = Mapping[str, str] | Any
Selection = Callable[[Wildcards], Iterable[Recording]]

ALL_FOLDS = "all"
SHORT_VIDEO_S = 60
MAX_THREADS = 16
# What else goes into the reading of a file.
READ_WITH = {"gaze": ("gaze_clock", "video"), "labels": ("scored_s", "recipe")}


class Project:
    def __init__(self, config: Config, folder: Path = Path()) -> None:
        self.config, self.folder = config, folder
        self._listed: dict[str, dict[str, Recording]] = {}
        self._screened: dict[str, tuple[list[Recording], list[VideoError]]] = {}
        self._folds: dict[str, dict[str, int]] = {}

    # Data sets

    def dataset(self, name: str) -> Dataset:
        if not (dataset := self.config.datasets.get(name)):
            raise InputError(f"the config has no data set named {name!r}")
        return dataset

    def in_place(self, name: str) -> bool:
        """Only a built-in data set at its usual path may be absent. Any other's absence is an error when it is read."""
        dataset, built_in = self.config.datasets.get(name), BUILT_IN.get(name)
        if not dataset:
            return False
        return (
            dataset.path.exists() or not built_in or dataset.path.resolve() != (self.folder / built_in.path).resolve()
        )

    def listed(self, dataset: str) -> dict[str, Recording]:
        if dataset not in self._listed:
            from stepalign.inputs.catalog import list_recordings

            self._listed[dataset] = {recording.id: recording for recording in list_recordings(self.dataset(dataset))}
        return self._listed[dataset]

    def screened(self, dataset: str) -> tuple[list[Recording], list[VideoError]]:
        if dataset not in self._screened:
            self._screened[dataset] = screen(self.listed(dataset).values(), self.folder)
        return self._screened[dataset]

    def recordings(self, dataset: str) -> list[Recording]:
        """All but those whose video is refused."""
        return self.screened(dataset)[0]

    def refused(self) -> list[VideoError]:
        """Among the data sets that have been looked at."""
        return [error for _, errors in self._screened.values() for error in errors]

    def recipes(self, dataset: str) -> list[str]:
        return sorted({recording.recipe_id for recording in self.recordings(dataset)})

    # Selections of recordings, each a function of a job's wildcards

    def recording(self, wildcards: Wildcards) -> Recording:
        if not (recording := self.listed(wildcards["dataset"]).get(wildcards["video"])):
            raise InputError(f"the data set {wildcards['dataset']} has no video with the id {wildcards['video']}")
        return recording

    def selected(self, wildcards: Wildcards) -> list[Recording]:
        """Those that the wildcards name: a video, a recipe's recordings or a whole data set."""
        if wildcards.get("video"):
            return [self.recording(wildcards)]
        recordings = self.recordings(wildcards["dataset"]) if wildcards.get("dataset") else []
        return [recording for recording in recordings if wildcards.get("recipe") in (None, recording.recipe_id)]

    def fold_of(self, dataset: str) -> dict[str, int]:
        """The fold that leaves out each labelled recording, by id."""
        if dataset not in self._folds:
            self._folds[dataset] = assign_folds(self.recordings(dataset), self.config.folds)
        return self._folds[dataset]

    def folds(self, dataset: str) -> list[int]:
        return sorted(set(self.fold_of(dataset).values()))

    def testing(self, wildcards: Wildcards) -> list[Recording]:
        """What the fold leaves out. For `all`, which leaves out nothing, the recordings that are in no fold."""
        fold_of, fold = self.fold_of(wildcards["dataset"]), str(wildcards["fold"])
        return [each for each in self.recordings(wildcards["dataset"]) if str(fold_of.get(each.id, ALL_FOLDS)) == fold]

    def training(self, wildcards: Wildcards) -> list[Recording]:
        labelled = [each for each in self.recordings(wildcards["dataset"]) if each.labels or each.actions]
        left_out = [] if wildcards["fold"] == ALL_FOLDS else self.testing(wildcards)
        return [each for each in labelled if each not in left_out]

    # What rules declare

    def per_video(self, pattern: str, of: Selection | None = None) -> Callable[[Wildcards], list[str]]:
        """An input function: the pattern for each selected recording that is a video and not a segments table."""
        return lambda wildcards: [
            pattern.format(**dict(wildcards.items()) | {"video": recording.id})
            for recording in (of or self.selected)(wildcards)
            if not recording.segments
        ]

    def per_recipe(self, pattern: str) -> Callable[[Wildcards], list[str]]:
        return lambda wildcards: [
            pattern.format(**dict(wildcards.items()) | {"recipe": recipe})
            for recipe in self.recipes(wildcards["dataset"])
        ]

    def method(self, wildcards: Wildcards) -> Method:
        return self.config.methods[wildcards["method"]]

    def methods_with(self, **parts: str) -> str:
        """A wildcard constraint that matches the methods with these parts."""
        return self._methods(lambda method: parts.items() <= dict(method).items())

    def methods_without(self, **parts: str) -> str:
        return self._methods(lambda method: parts.items().isdisjoint(dict(method).items()))

    def _methods(self, wanted: Callable[[Method], bool]) -> str:
        return "|".join(name for name, method in self.config.methods.items() if wanted(method)) or "(?!)"

    def video_threads(self, wildcards: Wildcards) -> int:
        """Short videos run side by side, since most of their time goes on starting."""
        alone = len(self.listed(wildcards["dataset"])) == 1
        return MAX_THREADS if alone or self.video_s(wildcards) > SHORT_VIDEO_S else 1

    def video_s(self, wildcards: Wildcards) -> float:
        from stepalign.video.frames import probe

        return sum(probe(each.video).duration_s for each in self.selected(wildcards) if each.video)

    def minutes(self, per_video_minute: float, base: int = 10) -> Callable[[Wildcards], int]:
        """A time limit that grows with the length of the selected videos."""
        return lambda wildcards: base + round(per_video_minute * self.video_s(wildcards) / 60)

    def gpus(self, _: Wildcards) -> int:
        return int(self.fast_runtime.device == "cuda")

    @cached_property
    def fast_runtime(self) -> Runtime:
        """Settled once for the project, so that unlike machines write matching stores."""
        record, asked = self.folder / "results" / "runtime.json", self.config.runtime.model_dump()
        if not record.exists() or json.loads(record.read_bytes())["asked"] != asked:
            write_text(record, json.dumps({"asked": asked, "settled": asdict(quickest(**asked))}, indent=2))
        return Runtime(**json.loads(record.read_bytes())["settled"])

    @property
    def runtime(self) -> Runtime:
        return replace(self.fast_runtime, quantised=False)

    def key(
        self,
        script: str,
        *sections: str,
        files: Iterable[str] = (),
        of: Selection | None = None,
        extra: Callable[[Wildcards], Any] | None = None,
    ) -> Callable[[Wildcards], str]:
        """A rule's one param: all that its result depends on, besides its input files. The job is given nothing else.

        sections: parts of the config ("a" or "a.b"); "runtime" or "fast_runtime" for a job that runs a network.
        files:    the fields of each recording that the job reads.
        of:       which recordings; by default those that the wildcards name.
        extra:    anything else, as JSON.
        """
        fields = {field for name in files for field in (name, *READ_WITH.get(name, ()))}

        def key_of(wildcards: Wildcards) -> str:
            recordings = (of or self.selected)(wildcards) if fields or of else []
            record = {
                "code": code_digest(SCRIPTS / f"{script}.py"),
                "settings": {name: self.describe_setting(name) for name in sections},
                "recordings": {recording.id: describe_recording(recording, fields) for recording in recordings},
                "method": dict(self.method(wildcards)) if wildcards.get("method") else None,
                "extra": by_content(extra(wildcards)) if extra else None,
            }
            return json.dumps(record, sort_keys=True)

        return key_of

    def describe_setting(self, name: str) -> Any:
        if name in ("runtime", "fast_runtime"):
            return str(getattr(self, name))
        value: Any = self.config
        for part in name.split("."):
            value = value[part] if isinstance(value, dict) else getattr(value, part)
        is_local_model = name.startswith("models.") and isinstance(value, str) and Path(value).is_absolute()
        return by_content(Path(value) if is_local_model else value)

    def encoders(self, wildcards: Wildcards) -> set[str]:
        return {"sentences" if each.segments else "embeddings" for each in self.selected(wildcards)}

    def encoder_records(self, wildcards: Wildcards) -> list[str]:
        """An input function, so that videos fetch no sentence model, and segments tables no image model."""
        return [f"results/models/{model}.json" for model in sorted(self.encoders(wildcards))]

    def weights_behind(self, wildcards: Wildcards) -> str:
        """The pretrained models that a method's results rest on, by name."""
        from stepalign.paper.tables.provenance import weights_of_method, weights_of_models

        method = self.method(wildcards)
        if method.aligner == "sequence":
            return weights_of_models(self.config, self.encoders(wildcards))
        return weights_of_method(self.config, method)

    def model_source(self, wildcards: Wildcards) -> Any:
        return self.describe_setting(f"models.{wildcards['model']}")


def by_content(value: Any) -> Any:
    """JSON in which each path stands as its fingerprint, so that moving a file changes no key."""
    if isinstance(value, Path):
        return fingerprint(value) if value.exists() else "missing"
    if hasattr(value, "model_dump"):
        return by_content(value.model_dump())
    if isinstance(value, dict):
        return {key: by_content(inner) for key, inner in value.items()}
    return [by_content(inner) for inner in value] if isinstance(value, list | tuple) else value


def describe_recording(recording: Recording, fields: set[str]) -> dict[str, Any]:
    return {field: by_content(getattr(recording, field)) for field in ("layout", *fields)}
