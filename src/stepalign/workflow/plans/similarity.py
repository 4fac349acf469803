"""What the jobs of the paper's alignment read, for their rules."""

from collections.abc import Iterable
from typing import Any

from stepalign.config.section import Method
from stepalign.core.errors import InputError
from stepalign.inputs.recording import Recording
from stepalign.paper.objects.paths import VOTES
from stepalign.paper.proposals.paths import DAPS, SEGMENTS
from stepalign.workflow.project import ALL_FOLDS, Project, Wildcards
from stepalign.workflow.snakefile import one_message

WEIGHTS = "results/similarity/{dataset}/{method}/{fold}.json"
PROPOSERS = {"bilstm": "c3d_hands_motion", "daps": DAPS}


def scoring_methods(project: Project) -> str:
    return "|".join(project.methods_with(aligner=name) for name in ("similarity", "word_similarity"))


def fitting_plan(project: Project, wildcards: Wildcards) -> dict[str, Any]:
    """The fold's training videos, with what that fold's networks made of them."""
    return {
        each.id: _sources(project.method(wildcards), each, wildcards["dataset"], wildcards["fold"])
        for each in project.training(wildcards)
        if each.labels
    }


def aligning_plan(project: Project, wildcards: Wildcards) -> dict[str, Any]:
    """Each recording goes with the networks and the weights of the fold that leaves it out."""
    dataset, method, plan = wildcards["dataset"], project.method(wildcards), {}
    refit = project.config.tables.refit and project.dataset(dataset).layout != "sheet"
    with one_message():
        for each in project.selected(wildcards):
            fold = project.fold_of(dataset).get(each.id, ALL_FOLDS)
            plan[each.id] = sources = _sources(method, each, dataset, fold)
            teachers = project.training({"dataset": dataset, "fold": fold}) if _is_learned(sources) else []
            _refuse_if_impossible(each, wildcards["method"], sources, teachers)
            if refit and method.aligner != "equal_slices":
                sources["weights"] = WEIGHTS.format(dataset=dataset, method=wildcards["method"], fold=fold)
    return plan


def files_of(plan: dict[str, Any]) -> list[str]:
    return sorted({each[kind] for each in plan.values() for kind in ("proposals", "votes", "weights") if kind in each})


def _sources(method: Method, recording: Recording, dataset: str, fold: int | str) -> dict[str, Any]:
    """A segments table stands in for both networks. Paths of the user's files enter the key as fingerprints."""
    if recording.segments:
        return {"given": [recording.segments]}
    sources: dict[str, Any] = {}
    if method.segments in PROPOSERS:
        from stepalign.video.frames import probe

        sources["proposals"] = SEGMENTS.format(dataset=dataset, fold=fold, proposer=PROPOSERS[method.segments])
        sources["duration_s"] = recording.video and probe(recording.video).duration_s
    else:
        sources["given"] = [path for path in (recording.labels, recording.actions) if path]
    if method.evidence == "detected_objects":
        sources["votes"] = VOTES.format(dataset=dataset, fold=fold)
    return sources


def _is_learned(sources: dict[str, Any]) -> bool:
    return "proposals" in sources or "votes" in sources


def _refuse_if_impossible(recording: Recording, method: str, sources: dict, teachers: Iterable[Recording]) -> None:
    name = recording.video or recording.name
    if sources.get("given") == []:
        raise InputError(f"{name}: the method {method} needs this video's action labels, or a segments table instead")
    if _is_learned(sources) and not recording.video:
        raise InputError(f"{name}: the method {method} needs the video, which is not in the data set's folder")
    if _is_learned(sources) and not any(each.video for each in teachers):
        raise InputError(
            f"{name}: the method {method} must first learn actions and objects from other, labelled videos in a sheet. "
            "Give it a segments table (start_s,end_s,verb,objects) instead, or leave out --method to align this video"
        )
