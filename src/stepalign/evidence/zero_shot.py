"""Evidence for all recordings of one recipe, with no training and no labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stepalign.core.spans import Span
from stepalign.evidence.known_actions import action_evidence, compare
from stepalign.evidence.step_text.captions import Captions
from stepalign.evidence.step_text.matching import Frames, frame_evidence, match
from stepalign.evidence.table import Evidence
from stepalign.networks.encoders.text import embed_captions, embed_sentences, kept_captions, logit_scale
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights


def captions_of(steps: Sequence[str], weights: Weights, runtime: Runtime) -> Captions:
    embed, embed_once = (partial(each, weights=weights, runtime=runtime) for each in (embed_captions, kept_captions))
    return Captions.of(steps, embed, embed_once, logit_scale(weights))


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
        captions = captions_of(steps, weights_of("embeddings"), runtime)
        evidence += [frame_evidence(match(Frames.read(path), captions)) for path in stores.values()]
    if tables:
        evidence += from_tables(list(tables.values()), steps, weights_of("sentences"), runtime, together)
    return {name: lenient(each, leniency) for name, each in zip([*stores, *tables], evidence, strict=True)}


def lenient(evidence: Evidence, leniency: float) -> Evidence:
    """The steps also stand out more, so that fewer are `not_seen`."""
    return replace(evidence.more_prominent(leniency / 2), scores=evidence.scores + leniency)
