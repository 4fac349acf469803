"""Evidence for all recordings of one recipe, with no training and no labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stepalign.common.runtime import Runtime
from stepalign.common.spans import Span
from stepalign.common.weights import Weights
from stepalign.embeddings.text import embed_captions, embed_sentences, logit_scale_and_bias
from stepalign.evidence.actions import action_evidence, compare
from stepalign.evidence.frames import Frames, appearances, frame_evidence, match, step_vectors
from stepalign.evidence.table import Evidence


def from_videos(
    videos: Sequence[Frames], steps: Sequence[str], weights: Weights, runtime: Runtime, together: bool
) -> list[Evidence]:
    vectors = step_vectors(steps, partial(embed_captions, weights=weights, runtime=runtime))
    scale, bias = logit_scale_and_bias(weights)
    matches = [match(video, vectors, scale, bias) for video in videos]
    if together and len(videos) > 1:
        return frame_evidence(videos, matches, appearances(videos))
    return [frame_evidence([video], [each])[0] for video, each in zip(videos, matches, strict=True)]


def from_tables(
    tables: Sequence[Sequence[Span]], steps: Sequence[str], weights: Weights, runtime: Runtime, together: bool
) -> list[Evidence]:
    compared = compare(tables, steps, partial(embed_sentences, weights=weights, runtime=runtime))
    return action_evidence(compared) if together else [action_evidence([table])[0] for table in compared]


def zero_shot_evidence(
    steps: Sequence[str],
    stores: Mapping[str, Path | str],
    tables: Mapping[str, Sequence[Span]],
    weights_of: Callable[[str], Weights],
    runtime: Runtime,
    together: bool = True,
    leniency: float = 0,
) -> dict[str, Evidence]:
    """By recording id: videos come as embedding stores, and segments tables as their rows."""
    evidence: list[Evidence] = []
    if stores:
        videos = [Frames.read(path) for path in stores.values()]
        evidence += from_videos(videos, steps, weights_of("embeddings"), runtime, together)
    if tables:
        evidence += from_tables(list(tables.values()), steps, weights_of("sentences"), runtime, together)
    return {
        name: replace(each, scores=each.scores + leniency)
        for name, each in zip([*stores, *tables], evidence, strict=True)
    }
