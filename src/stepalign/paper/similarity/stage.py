"""The jobs: fitting one fold's weights, and aligning one recipe's recordings. A plan comes from `needs`."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from stepalign.alignment.steps_file import write_steps
from stepalign.config.paper import Similarity
from stepalign.config.section import Method
from stepalign.core.files import write_text
from stepalign.core.spans import Span, flatten
from stepalign.inputs.load import actions_of, labels_of, steps_of
from stepalign.inputs.recording import Recording
from stepalign.networks.weights import Weights
from stepalign.paper.objects.votes import read_votes
from stepalign.paper.parsing.steps import ParsedRecipes
from stepalign.paper.proposals.segments_file import read_proposals
from stepalign.paper.similarity.assign import assign, equal_slices
from stepalign.paper.similarity.fit import Example, fit_weights
from stepalign.paper.similarity.terms import Segments, Terms, names_in, terms_of
from stepalign.paper.similarity.vectors import WordVectors

Plan = Mapping[str, Mapping[str, Any]]


def given_segments(recording: Recording) -> Segments:
    """Times and objects, without verbs or steps. The last end stands for the video's length."""
    is_the_authors = recording.layout != "sheet" and recording.labels
    spans = labels_of(recording) if is_the_authors else actions_of(recording)
    flat = [Span(span.start_s, span.end_s, objects=span.objects) for span in flatten(spans)]
    return Segments(flat, flat[-1].end_s if flat else 0.0)


def planned_segments(recordings: Iterable[Recording], plan: Plan) -> dict[Recording, Segments]:
    proposals_in, votes_in = cache(read_proposals), cache(read_votes)
    found = {}
    for recording in recordings:
        if not (sources := plan.get(recording.id)):
            continue
        if "proposals" in sources:
            segments = Segments(
                flatten(proposals_in(sources["proposals"]).get(recording.id, [])), sources["duration_s"]
            )
        else:
            segments = given_segments(recording)
        if "votes" in sources:
            segments = Segments(votes_in(sources["votes"])[recording.id].label(segments.spans), segments.duration_s)
        found[recording] = segments
    return found


def all_terms(
    segments: Mapping[Recording, Segments], recipes: ParsedRecipes, word_vectors: Weights, spread: float
) -> dict[Recording, Terms]:
    names = {name for each, found in segments.items() for name in names_in(recipes[each.recipe_id], found)}
    vectors = WordVectors(word_vectors, names)
    return {each: terms_of(found, recipes[each.recipe_id], vectors, spread) for each, found in segments.items()}


def weights_for(method: Method, settings: Similarity) -> Similarity:
    """Table 3's ablations each drop terms."""
    if method.evidence == "time":
        return settings.model_copy(update={"objects": 0, "action": 0, "time": 1})
    if method.aligner == "word_similarity":
        return settings.model_copy(update={"objects": settings.objects or 1, "time": 0})
    return settings


def fit_fold(terms: Mapping[Recording, Terms], start: Similarity, path: Path | str) -> None:
    examples = [Example.of(found, labels_of(recording)) for recording, found in terms.items()]
    write_text(path, fit_weights([examples], start).model_dump_json(indent=2))


def align_recipe(terms: Mapping[Recording, Terms], plan: Plan, default: Similarity, path: Path | str) -> None:
    def weights_of(recording: Recording) -> Similarity:
        fitted = plan[recording.id].get("weights")
        return Similarity.model_validate_json(Path(fitted).read_bytes()) if fitted else default

    spans = {recording.name: assign(found, weights_of(recording)) for recording, found in terms.items()}
    write_steps(path, spans, steps_of(next(iter(terms))))


def slice_recipe(recordings: list[Recording], path: Path | str) -> None:
    steps = steps_of(recordings[0])
    write_steps(path, {each.name: equal_slices(given_segments(each).spans, len(steps)) for each in recordings}, steps)
