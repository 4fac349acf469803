"""Fitting one fold's weights, and aligning one recipe's recordings. Recordings go by id."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from stepalign.alignment.steps_file import write_steps
from stepalign.config.paper import Similarity
from stepalign.config.section import Method
from stepalign.core.files import write_text
from stepalign.core.spans import Span, flatten
from stepalign.networks.weights import Weights
from stepalign.paper.objects.votes import read_votes
from stepalign.paper.parsing.steps import ParsedRecipes
from stepalign.paper.proposals.segments_file import read_proposals
from stepalign.paper.similarity.assign import assign, equal_slices
from stepalign.paper.similarity.fit import Example, fit_weights
from stepalign.paper.similarity.source import Proposed, Source
from stepalign.paper.similarity.terms import Segments, Terms, names_in, terms_of
from stepalign.paper.similarity.vectors import WordVectors


def read_segments(sources: Mapping[str, Source]) -> dict[str, Segments]:
    proposals_in, votes_in, found = cache(read_proposals), cache(read_votes), {}
    for video, source in sources.items():
        if isinstance(origin := source.segments, Proposed):
            segments = Segments(flatten(proposals_in(origin.file).get(video, [])), origin.duration_s)
        else:
            segments = Segments.given(origin())
        if source.votes:
            segments = Segments(votes_in(source.votes)[video].label(segments.spans), segments.duration_s)
        found[video] = segments
    return found


def all_terms(
    sources: Mapping[str, Source], recipes: ParsedRecipes, word_vectors: Weights, spread: float
) -> dict[str, Terms]:
    pairs = {video: (segments, recipes[sources[video].recipe_id]) for video, segments in read_segments(sources).items()}
    vectors = WordVectors(
        word_vectors, {name for segments, steps in pairs.values() for name in names_in(steps, segments)}
    )
    return {video: terms_of(segments, steps, vectors, spread) for video, (segments, steps) in pairs.items()}


def weights_for(method: Method, settings: Similarity) -> Similarity:
    """Table 3's ablations each drop terms."""
    if method.evidence == "time":
        return settings.model_copy(update={"objects": 0, "action": 0, "time": 1})
    if method.aligner == "word_similarity":
        return settings.model_copy(update={"objects": settings.objects or 1, "time": 0})
    return settings


def fit_fold(terms: Mapping[str, Terms], labels: Mapping[str, list[Span]], start: Similarity, path: Path | str) -> None:
    examples = [Example.of(found, labels[video]) for video, found in terms.items()]
    write_text(path, fit_weights([examples], start).model_dump_json(indent=2))


def align_recipe(
    terms: Mapping[str, Terms],
    sources: Mapping[str, Source],
    default: Similarity,
    steps: Sequence[str],
    path: Path | str,
) -> None:
    def weights_of(source: Source) -> Similarity:
        return Similarity.model_validate_json(Path(source.weights).read_bytes()) if source.weights else default

    write_steps(path, {each.name: assign(terms[video], weights_of(each)) for video, each in sources.items()}, steps)


def slice_recipe(sources: Mapping[str, Source], steps: Sequence[str], path: Path | str) -> None:
    found = read_segments(sources)
    write_steps(
        path, {each.name: equal_slices(found[video].spans, len(steps)) for video, each in sources.items()}, steps
    )
