"""What each table is made from, for its rule. A plan lists a table's rows, each with its files and its weights."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from stepalign.core.errors import InputError
from stepalign.inputs.recording import Recording
from stepalign.paper.objects.paths import VOTES
from stepalign.paper.proposals.paths import DAPS, SEGMENTS
from stepalign.paper.tables import published
from stepalign.paper.tables.provenance import weights_of_features, weights_of_method, weights_of_models
from stepalign.workflow.project import Project
from stepalign.workflow.snakefile import one_message

Plan = list[dict[str, Any]]
PICTURE = "results/tables/alignment_{dataset}.png"


def paper_datasets(project: Project) -> dict[str, str]:
    """The layout of each of the paper's data sets that is in place."""
    layouts = {name: project.dataset(name).layout for name in project.config.datasets if project.in_place(name)}
    found: dict[str, str] = {name: layout for name, layout in layouts.items() if layout != "sheet"}
    with one_message():
        if not found:
            raise InputError("the tables need EGTEA or BEOID; the targets download_egtea and download_beoid fetch them")
    return found


def paper_targets(project: Project) -> list[str]:
    tables = ["table1", *published.ALIGNMENT_TABLES, "objects", "figure2"]
    return [f"results/tables/{name}.csv" for name in tables] + pictures(project)


def pictures(project: Project) -> list[str]:
    return [PICTURE.format(dataset=dataset) for dataset in paper_datasets(project)]


def files_of(plan: Plan) -> list[str]:
    return sorted({path for row in plan for path in row["files"].values()})


def proposals_plan(project: Project) -> Plan:
    features: dict[str, Iterable[str]] = {DAPS: ["c3d"], **project.config.proposals.feature_sets}
    rows = {row.proposer: row for row in published.TABLE_1}
    return [
        {
            "dataset": dataset,
            "title": rows[proposer].title if proposer in rows else f"BiLSTM: {proposer}",
            "paper": rows[proposer].paper.get(layout) if proposer in rows else None,
            "files": _by_test_video(project, dataset, SEGMENTS, proposer=proposer),
            "weights": weights_of_features(project.config, features[proposer]),
        }
        for dataset, layout in paper_datasets(project).items()
        for proposer in _kept(project, features)
    ]


def alignment_plan(project: Project, table: str) -> Plan:
    rows = {row.method: row for row in published.ALIGNMENT_TABLES[table]}
    return [
        {
            "dataset": dataset,
            **rows[method]._asdict(),
            "paper": rows[method].paper.get(layout),
            "files": {"scores": f"results/scores/{dataset}/{method}.csv"},
            "weights": weights_of_method(project.config, project.config.methods[method]),
        }
        for dataset, layout in paper_datasets(project).items()
        for method in _kept(project, rows)
    ]


def objects_plan(project: Project) -> Plan:
    return [
        {
            "dataset": dataset,
            "paper": published.OBJECT_ACCURACY[layout],
            "files": _by_test_video(project, dataset, VOTES),
            "weights": weights_of_models(project.config, ["objects"]),
        }
        for dataset, layout in paper_datasets(project).items()
    ]


def picture_plan(project: Project, dataset: str) -> dict[str, Any]:
    weights = weights_of_method(project.config, project.config.methods["paper"])
    return {"files": _by_test_video(project, dataset, VOTES), "weights": weights}


def with_user_files(project: Project, plan: Any, *fields: str) -> dict[str, Any]:
    """A key's `extra` for a table that reads these files of every recording."""

    def files(recording: Recording) -> dict[str, Path | None]:
        return {field: getattr(recording, field) for field in fields}

    read = {name: {each.id: files(each) for each in project.recordings(name)} for name in paper_datasets(project)}
    return {"plan": plan, "read": read}


def _by_test_video(project: Project, dataset: str, pattern: str, **more: str) -> dict[str, str]:
    """For each labelled video, the file of the fold that left it out."""
    folds = project.fold_of(dataset)
    return {video: pattern.format(dataset=dataset, fold=fold, **more) for video, fold in folds.items()}


def _kept(project: Project, names: Iterable[str]) -> list[str]:
    config = project.config
    with one_message():
        if unknown := set(config.tables.leave_out) - {DAPS, *config.proposals.feature_sets, *config.methods}:
            raise InputError(f"tables.leave_out: {', '.join(sorted(unknown))} is neither a proposer nor a method")
    return [name for name in names if name not in config.tables.leave_out]
