"""Training in one call, and readying a model for `align`."""

import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stepalign.config.root import Config
from stepalign.core.csv_files import read_table
from stepalign.core.errors import InputError
from stepalign.core.files import atomic
from stepalign.core.fingerprint import fingerprint
from stepalign.evidence.trained.model import Model
from stepalign.evidence.trained.predict import head_for
from stepalign.inputs.load import labels_of
from stepalign.networks.weights import fetch
from stepalign.workflow import launch
from stepalign.workflow.plans.trained import MODEL
from stepalign.workflow.project import ALL_FOLDS, Project
from stepalign.workflow.targets import method_targets

DATASET = "training"
COMPARED = ("zero_shot", "trained")


@dataclass(frozen=True)
class Training:
    model: Path
    """What `align` takes as its model."""
    learnt: list[str]
    """What the labels gave, in words."""
    f1: dict[str, float]
    """By method, each video predicted without its own labels. Empty when too few have step labels."""
    review_page: Path | None


def train(
    sheet: Path | str,
    out: Path | str,
    *,
    config: Path | str | Mapping[str, Any] | None = None,
    cores: int | None = None,
    quiet: bool = False,
) -> Training:
    """Learn from the sheet's labelled recordings, and write `out`/model.safetensors. `out` is also the cache."""
    sheet, out = Path(sheet), Path(out)
    settings = settings_for(sheet, config)
    fitted, model = MODEL.format(dataset=DATASET, fold=ALL_FOLDS), out / "model.safetensors"

    def targets(project: Project) -> list[str]:
        if not project.training({"dataset": DATASET, "fold": ALL_FOLDS}):
            launch.raise_refusals(project)
            raise InputError(f"{sheet}: no recording has labels; name their files in a `labels` column")
        compared = [*method_targets(project, DATASET, "trained"), scores_of("zero_shot")]
        return [fitted, *compared] if can_be_scored(project) else [fitted]

    with launch.hold(out):
        project = launch.run(out, settings, targets, cores, quiet)
        if not (learnt := describe(Model.read(out / fitted))):
            raise InputError(f"{sheet}: the labels give nothing to learn: no two steps, no actions and no objects")
        with atomic(model) as partial:
            shutil.copyfile(out / fitted, partial)
        scored = can_be_scored(project)
        f1 = {method: mean_f1(out / scores_of(method)) for method in COMPARED if scored}
    if project.refused():
        raise InputError("\n".join([*map(str, project.refused()), f"{model} was trained on the other recordings."]))
    page = out / "results" / "review" / DATASET / "trained" / "index.html"
    return Training(model, learnt, f1, page if scored else None)


def settings_for(sheet: Path, config: Path | str | Mapping[str, Any] | None) -> Config:
    """If the config has a data set with this sheet, its hand masks are used."""
    own: dict[str, Any] = {"methods": ["trained"]}
    given = launch.user_config(config, {"datasets": {DATASET: {"path": sheet}}})
    for dataset in given.datasets.values():
        if dataset and dataset.hand_masks and dataset.path.resolve() == sheet.resolve():
            own["hand_masks"] = dataset.hand_masks
    return launch.request_config(config, DATASET, sheet, {"trained": {"model": None}, "datasets": {DATASET: own}})


def can_be_scored(project: Project) -> bool:
    recordings = project.recordings(DATASET)
    return bool(project.folds(DATASET)) and any(span.step > 0 for each in recordings for span in labels_of(each))


def scores_of(method: str) -> str:
    return f"results/scores/{DATASET}/{method}.csv"


def mean_f1(table: Path) -> float:
    return read_table(table, ("video", "f1"))[-1].number("f1")


def describe(model: Model) -> list[str]:
    lines = [
        f"{(head.shares[1:] > 0).sum()} of a recipe's {len(head.steps)} steps, from {head.recordings} {kind}"
        for kind, heads in (("video(s)", model.frames), ("table(s) of actions", model.segments))
        for head in (heads.recipes if heads else [])
    ]
    if model.frames and model.frames.activity:
        lines.append(f"when an action is under way, from {model.frames.activity.recordings} video(s)")
    if model.frames and model.frames.recogniser:
        lines.append(f"the look of {len(model.frames.recogniser.names)} objects and verbs")
    return lines


def prepare_model(settings: Config, steps: list[str], dataset: str, folder: Path) -> Config:
    """Say what the model cannot do for these recordings, and set it up with the hand network that it carries."""
    path = settings.trained.model
    assert path
    model, recordings = Model.read(path), Project(settings, folder).listed(dataset).values()
    videos = [each for each in recordings if not each.segments]
    if videos and model.frames:
        model.frames.check_embeddings(fetch(settings.models.embeddings), path)
    if heads := model.frames if videos else model.segments:
        _, known = head_for(steps, heads.recipes) or (None, {})
        if new := [str(index + 1) for index in range(len(steps)) if index not in known]:
            which = f"step {', '.join(new)}" if known else "this recipe's steps"
            print(f"{path.name} has no examples of {which}, so the text has to do.", file=sys.stderr)
    if model.frames and "gaze" in model.frames.encoder.features and not all(each.gaze for each in videos):
        print(f"{path.name} was trained with gaze. Videos that have none are aligned without it.", file=sys.stderr)
    if model.hand_network is None:
        return settings
    network = folder.absolute() / launch.REQUEST / f"hands-{fingerprint(path)}.safetensors"
    if not network.exists():
        with atomic(network) as partial:
            model.hand_network.tofile(partial)
    return settings.model_copy(update={"hands": settings.hands.model_copy(update={"network": network})})
