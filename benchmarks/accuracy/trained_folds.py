"""Cross-validating `trained` by person, with the functions that the workflow's jobs call."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.accuracy import reels
from benchmarks.accuracy.cases import Case, Take
from benchmarks.accuracy.material import Constants, Material
from stepalign.alignment.belief import Belief
from stepalign.alignment.decode import align
from stepalign.alignment.self_training import self_trained, starting_points
from stepalign.config.alignment import Alignment
from stepalign.config.general import Folds, Models
from stepalign.config.trained import Fitting
from stepalign.core.spans import Span
from stepalign.evidence.table import Evidence, weight_of
from stepalign.evidence.trained.fit import Embedder, LabelledRecording, fit_frame_heads, fit_segment_heads
from stepalign.evidence.trained.moments import Moments, action_moments
from stepalign.evidence.trained.predict import trained_evidence
from stepalign.inputs.folds import assign_folds
from stepalign.inputs.recording import Recording
from stepalign.networks.encoders.text import embed_captions
from stepalign.outputs.scores.measures import score_video


@dataclass(frozen=True)
class Subject:
    """One recording, with all its labels."""

    recipe: str
    take: Take
    fold: int
    recording: LabelledRecording
    moments: Moments
    start: Belief

    def f1(self, evidence: Evidence) -> float:
        return score_video(self.take.truth, align({"": evidence})[""]).f1


Teaching = Callable[[list[Subject], int], list[LabelledRecording]]
"""What a fold learns from, given its training recordings."""
Results = list[tuple[Subject, Evidence]]


def folds_by_person(names: set[str], seed: int = 0) -> dict[str, int]:
    """In both data sets, a video's name starts with its person."""
    recordings = [Recording(name, name, Path(), labels=Path(), person=re.split("[-_]", name)[0]) for name in names]
    return assign_folds(recordings, Folds(by="person", seed=seed))


def embedder(material: Material) -> Embedder:
    return Embedder(Models().embeddings, "", material.embedder(embed_captions, Models().embeddings))


def shown_objects(stills: Sequence[reels.Still]) -> list[Span]:
    """When each still is on screen in its reel, and the object that its file names."""
    edges_s = np.cumsum([0, *(still.frames for still in stills)]) / reels.FPS
    names = [still.path.stem.split("_", 3)[3] for still in stills]
    return [Span(edges_s[index], edges_s[index + 1], objects=(name,)) for index, name in enumerate(names)]


def subjects_of(material: Material, cases: list[Case]) -> list[Subject]:
    fold_of = folds_by_person({take.name for case in cases for take in case.takes})
    subjects = []
    for case, encoded in zip(cases, material.encode(cases), strict=True):
        starts = starting_points(encoded.by_name(Constants()), Alignment())
        for take in case.takes:
            if take.frames:
                edges_s, features = take.frames.edges_s, {"embeddings": take.frames.embeddings}
                moments = Moments(edges_s[:-1], edges_s[1:], weight_of(np.diff(edges_s)), features)
                actions = shown_objects(reels.stills_of(material.data / "egtea" / "stills", take.name))
                recording = LabelledRecording(case.steps, take.truth, actions, partial(replace, moments))
            else:
                moments, recording = action_moments(take.truth), LabelledRecording(case.steps, take.truth, take.truth)
            recording = replace(recording, zero_shot=starts[take.name].evidence)
            subjects.append(Subject(case.recipe, take, fold_of[take.name], recording, moments, starts[take.name]))
    return subjects


def everything(training: list[Subject], _: int) -> list[LabelledRecording]:
    return [each.recording for each in training]


def steps_only(training: list[Subject], _: int) -> list[LabelledRecording]:
    return [replace(each.recording, actions=[]) if each.recording.frames else each.recording for each in training]


def objects_only(training: list[Subject], _: int) -> list[LabelledRecording]:
    return [replace(each.recording, labels=[]) for each in training]


def steps_of_a_few(count: int) -> Teaching:
    def teaching(training: list[Subject], fold: int) -> list[LabelledRecording]:
        shuffled = [training[index] for index in np.random.default_rng(fold).permutation(len(training))]
        recipes = sorted({each.recipe for each in training})
        few = [each for recipe in recipes for each in [one for one in shuffled if one.recipe == recipe][:count]]
        return steps_only(few, fold)

    return teaching


def predict(material: Material, recordings: list[LabelledRecording], testing: list[Subject]) -> Results:
    """The final evidence for each recording that has a step."""
    if recordings[0].frames:
        heads = fit_frame_heads(recordings, embedder(material), Fitting())
    else:
        heads = fit_segment_heads(recordings, Fitting())
    evidence = {}
    for recipe in {each.recipe for each in testing}:
        learnt = {
            each.take.name: trained_evidence(
                each.start.evidence, each.start.posterior, each.recording.steps, heads, each.moments
            )
            if heads
            else each.start.evidence
            for each in testing
            if each.recipe == recipe
        }
        evidence |= self_trained(learnt, Alignment())
    return [(each, evidence[each.take.name]) for each in testing if each.take.steps]


def cross_validate(material: Material, subjects: list[Subject], teaching: Teaching) -> Results:
    """Each recording is predicted by the fold that leaves its person out."""
    results = []
    for fold in sorted({each.fold for each in subjects}):
        recordings = teaching([each for each in subjects if each.fold != fold], fold)
        results += predict(material, recordings, [each for each in subjects if each.fold == fold])
    return results


def mean_f1(results: Results) -> float:
    return float(np.mean([subject.f1(evidence) for subject, evidence in results]))
