"""Aligning, training and searching, each in one call."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stepalign.alignment.steps_file import read_steps
from stepalign.alignment.verdicts import Verdict, read_verdicts
from stepalign.core.csv_files import write_table
from stepalign.core.errors import InputError
from stepalign.core.files import write_bytes
from stepalign.core.spans import Span
from stepalign.inputs.load import labels_of
from stepalign.inputs.recipes.steps import read_recipe
from stepalign.networks.weights import Weights
from stepalign.outputs.scores.scores_file import MEAN, read_scores
from stepalign.workflow import launch, paths
from stepalign.workflow.align_request import check_inputs, gaze_files, publish
from stepalign.workflow.cross_validation import ALL_FOLDS
from stepalign.workflow.locking import hold
from stepalign.workflow.project import Project
from stepalign.workflow.settings import UserConfig, request_config, training_config
from stepalign.workflow.targets import method_targets

if TYPE_CHECKING:
    from stepalign.outputs.search import Moment

INPUTS, TRAINING = "inputs", "training"
"""The names of the data sets that `align` and `train` make."""
PUBLISHED = {"steps": (paths.STEPS, "published.txt"), "verdicts": (paths.VERDICTS, "published-verdicts.txt")}
"""For each table in the output folder: the result that it copies, and the file that remembers it as it was written."""
COMPARED = ("zero_shot", "trained")


@dataclass(frozen=True)
class Alignment:
    steps: list[str]
    """The recipe as it was understood. Step n is steps[n - 1]."""
    spans: dict[str, list[Span]]
    """By each input's stem, in time order."""
    table: Path
    review_page: Path
    verdicts: dict[str, list[Verdict]]
    """By each input's stem. Step n is at n - 1."""
    verdicts_table: Path

    def times(self, video: str, step: int) -> list[tuple[float, float]]:
        """Empty if the step was not seen."""
        return [(span.start_s, span.end_s) for span in self.spans[video] if span.step == step]

    def verdict(self, video: str, step: int) -> Verdict:
        if not 1 <= step <= len(self.steps):
            raise IndexError(f"there is no step {step}; the steps are 1 to {len(self.steps)}")
        return self.verdicts[video][step - 1]


@dataclass(frozen=True)
class Training:
    model: Path
    """What `align` takes as its model."""
    learnt: list[str]
    """What the labels gave, in words."""
    f1: dict[str, float]
    """By method, each video predicted without its own labels. Empty when too few have step labels."""
    review_page: Path | None


class PartlyAligned(InputError):
    """Some videos were refused. `alignment` holds the others."""

    def __init__(self, message: str, alignment: Alignment) -> None:
        super().__init__(message)
        self.alignment = alignment


def align(
    recipe: Path | str,
    inputs: Path | str | Iterable[Path | str],
    out: Path | str,
    *,
    method: str | None = None,
    model: Path | str | None = None,
    gaze: Path | str | None = None,
    config: UserConfig = None,
    cores: int | None = None,
    quiet: bool = False,
) -> Alignment:
    """Find the recipe's steps in videos or segments tables, and write steps.csv and verdicts.csv in `out`.

    `out` is also the cache: a later call does only what has changed. The method is `zero_shot`, or `trained` when a
    model is given. `config` is a YAML file, or a dict of the same shape.
    """
    recipe, out = Path(recipe), Path(out)
    files = [Path(inputs)] if isinstance(inputs, str | Path) else [Path(each) for each in inputs]
    steps, method = read_recipe(recipe), method or ("trained" if model else "zero_shot")
    tables, sheet = {name: out / f"{name}.csv" for name in PUBLISHED}, out / paths.REQUEST / "sheet.csv"
    check_inputs(recipe, files, tables.values())
    settings = request_config(config, INPUTS, sheet, {"trained": {"model": Path(model)}} if model else {})
    if method not in settings.methods:
        raise InputError(f"there is no method {method!r}; choose from {', '.join(settings.methods)}")
    if model and settings.methods[method].evidence != "trained":
        raise InputError(f"{model}: a model is for the method `trained`, not {method!r}")
    settings.datasets[INPUTS].methods[:] = [method]  # type: ignore[union-attr]
    rows = [
        [path.absolute(), recipe.absolute(), file] for path, file in zip(files, gaze_files(gaze, files), strict=True)
    ]

    with hold(out):
        write_table(sheet, ["video", "recipe", "gaze"], rows)
        if settings.trained.model and settings.methods[method].evidence == "trained":
            from stepalign.workflow.given_model import prepare_model

            settings = prepare_model(settings, steps, INPUTS, out)
        project = launch.run(out, settings, lambda project: method_targets(project, INPUTS, method), cores, quiet)
        if not project.datasets.recordings(INPUTS):
            project.datasets.raise_refusals()
        for name, (result, record) in PUBLISHED.items():
            publish(out / result.of(dataset=INPUTS, method=method), tables[name], out / paths.REQUEST / record)
        found, judged = read_steps(tables["steps"]), read_verdicts(tables["verdicts"])
    spans = {each.name: found.get(each.name, []) for each in project.datasets.recordings(INPUTS)}
    page = out / paths.REVIEW.of(dataset=INPUTS, method=method)
    alignment = Alignment(
        steps, spans, tables["steps"], page, {name: judged[name] for name in spans}, tables["verdicts"]
    )
    if refused := project.datasets.refused():
        raise PartlyAligned("\n".join(refused), alignment)
    return alignment


def train(
    sheet: Path | str, out: Path | str, *, config: UserConfig = None, cores: int | None = None, quiet: bool = False
) -> Training:
    """Learn from the sheet's labelled recordings, and write `out`/model.safetensors. `out` is also the cache."""
    from stepalign.evidence.trained.model import Model, describe

    sheet, out = Path(sheet), Path(out)
    settings = training_config(config, TRAINING, sheet)
    fitted, model = paths.TRAINED.of(dataset=TRAINING, fold=ALL_FOLDS), out / "model.safetensors"
    scores = {method: paths.SCORES.of(dataset=TRAINING, method=method) for method in COMPARED}

    def can_be_scored(project: Project) -> bool:
        labels = (span for each in project.datasets.recordings(TRAINING) for span in labels_of(each))
        return bool(project.folds.assigned(TRAINING)) and any(span.step > 0 for span in labels)

    def targets(project: Project) -> list[str]:
        if not project.folds.training(TRAINING, ALL_FOLDS):
            project.datasets.raise_refusals()
            raise InputError(f"{sheet}: no recording has labels; name their files in a `labels` column")
        compared = [*method_targets(project, TRAINING, "trained"), scores["zero_shot"]]
        return [fitted, *compared] if can_be_scored(project) else [fitted]

    with hold(out):
        project = launch.run(out, settings, targets, cores, quiet)
        if not (learnt := describe(Model.read(out / fitted))):
            raise InputError(f"{sheet}: the labels give nothing to learn: no two steps, no actions and no objects")
        write_bytes(model, (out / fitted).read_bytes())
        scored = COMPARED if can_be_scored(project) else ()
        f1 = {method: read_scores(out / scores[method])[MEAN]["f1"] for method in scored}
    if refused := project.datasets.refused():
        raise InputError("\n".join([*refused, f"{model} was trained on the other recordings."]))
    return Training(model, learnt, f1, out / paths.REVIEW.of(dataset=TRAINING, method="trained") if f1 else None)


def search(description: str, folder: Path, count: int = 10, cores: int | None = None) -> "list[Moment]":
    """The moments that best fit a description, best first, across the videos of an output folder or a project."""
    from stepalign.outputs.search import search as search_stores

    record = folder / paths.WEIGHTS.of(model="embeddings")
    stores = sorted(folder.glob(paths.EMBEDDINGS.of(dataset="*", video="[!.]*")))
    if not stores or not record.exists():
        raise InputError(f"{folder}: no video has been embedded here; give the --out folder of `stepalign align`")
    return search_stores(description, Weights.read(record), stores, count, cores or launch.usable_cores())
