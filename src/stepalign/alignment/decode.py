"""Decide on a step or background for every segment of a recipe's recordings, and on a verdict for every step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add

from stepalign.alignment.belief import Belief
from stepalign.alignment.calibration import calibration_for, related
from stepalign.alignment.chain import Chain, ChainConstants
from stepalign.alignment.judge import Decoded, judge
from stepalign.alignment.semi_markov import SemiMarkov, VideoConstants
from stepalign.alignment.votes import AdaptConstants, SimilarRows
from stepalign.core.spans import Span
from stepalign.evidence.ridge import NormalEquations
from stepalign.evidence.table import FRAMES, Evidence

VIDEO_ROUNDS, TABLE_ROUNDS = 2, 3


@dataclass(frozen=True)
class DecoderConstants:
    video: VideoConstants = field(default_factory=VideoConstants)
    chain: ChainConstants = field(default_factory=ChainConstants)
    votes: AdaptConstants = field(default_factory=AdaptConstants)


CONSTANTS = DecoderConstants()


def align(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, list[Span]]:
    """The spans of the steps that are done or unsure in each recording of one recipe."""
    return {name: decoded.spans for name, decoded in decode(by_recording, adapt, order, constants).items()}


def decode(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, Decoded]:
    """The spans, and a verdict on every step, for each recording of one recipe."""
    found = beliefs(by_recording, adapt, order, constants)
    return {name: judge(belief, calibration_for(belief.evidence)) for name, belief in found.items()}


def beliefs(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, Belief]:
    groups: dict[tuple[str, str], list[str]] = {}
    for name, each in by_recording.items():
        groups.setdefault((each.source, "" if adapt and each.features is not None else name), []).append(name)
    found: dict[str, Belief] = {}
    for (source, _), names in groups.items():
        group = [by_recording[name] for name in names]
        if source == FRAMES:
            inferred = infer_videos(group, constants.video, order)
        else:
            inferred = infer_tables(group, None if group[0].features is None else SimilarRows(group), constants, order)
        found.update(zip(names, inferred, strict=True))
    return {name: found[name] for name in by_recording}


def infer_videos(group: Sequence[Evidence], constants: VideoConstants, order: float) -> list[Belief]:
    """Self-training: a regression on the other videos' posteriors adds to each video's scores."""

    def infer(evidence: Evidence) -> Belief:
        return Belief(evidence, SemiMarkov(evidence, constants, order).posterior(evidence.scores))

    def equations(belief: Belief) -> NormalEquations:
        """A video of another task teaches nothing."""
        each = belief.evidence
        assert each.features is not None
        return NormalEquations.of(each.features, belief.posterior, each.active_s * related(each))

    def taught(evidence: Evidence, others: NormalEquations) -> Evidence:
        fitted = evidence.features @ others.solve()
        return replace(evidence, scores=evidence.scores + constants.self_training * (fitted[:, 1:] - fitted[:, :1]))

    found = [infer(each) for each in group]
    for _ in range(VIDEO_ROUNDS if len(group) > 1 else 0):
        total = reduce(add, map(equations, found))
        found = [infer(taught(each, total - equations(own))) for each, own in zip(group, found, strict=True)]
    return found


def infer_tables(
    group: Sequence[Evidence], similar_rows: SimilarRows | None, constants: DecoderConstants, order: float = 1
) -> list[Belief]:
    chains = [Chain(each.scores.shape[1], each.weight, constants.chain, order) for each in group]
    scores = [each.scores for each in group]
    posteriors = list(map(Chain.posterior, chains, scores))
    if similar_rows:
        for _ in range(TABLE_ROUNDS):
            scores = similar_rows.adapted_scores(group, posteriors, constants.votes)
            posteriors = list(map(Chain.posterior, chains, scores))
    return [
        Belief(replace(each, scores=adapted), posterior)
        for each, adapted, posterior in zip(group, scores, posteriors, strict=True)
    ]
