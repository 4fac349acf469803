"""Decide on a step or background for every segment of a recipe's recordings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stepalign.alignment.adapt import AdaptConstants, Lookalikes
from stepalign.alignment.chain import Chain, ChainConstants
from stepalign.alignment.confidence import CALIBRATIONS, Calibration
from stepalign.alignment.verdicts import DONE, NOT_SEEN, UNSURE, Verdict
from stepalign.common.spans import BACKGROUND, Span
from stepalign.evidence.table import FRAMES, Evidence

ROUNDS = 3
DONE_PROBABILITY = 0.9
LEAST_PROBABILITY, LEAST_SCORE = 0.5, -1
"""A step is found only where a segment reaches both: order alone makes a skipped step likely between its neighbours."""


@dataclass(frozen=True)
class DecoderConstants:
    chain: ChainConstants
    frames: AdaptConstants
    actions: AdaptConstants


CONSTANTS = DecoderConstants(
    chain=ChainConstants(),
    frames=AdaptConstants(
        sharpness=10.5, step_trust=1.36, background_trust=2.85, doubt=0.281, noise=0.116, fade=0.0403, bias=-0.157
    ),
    actions=AdaptConstants(
        sharpness=10.6, step_trust=1.22, background_trust=1.11, doubt=0.795, noise=0.108, fade=0.262, bias=-0.869
    ),
)


@dataclass(frozen=True)
class Belief:
    """What the decoder makes of one recording."""

    evidence: Evidence
    """With its scores as adapted, and no features."""
    posterior: np.ndarray
    """Segments by (background, step 1, step 2, ...)."""


@dataclass(frozen=True)
class Decoded:
    """One recording's result. There are spans for exactly the steps that are done or unsure."""

    spans: list[Span]
    verdicts: list[Verdict]
    """Step n is at n - 1."""


def align(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, list[Span]]:
    """The spans of the steps that were found in each recording of one recipe."""
    return {name: decoded.spans for name, decoded in decode(by_recording, adapt, order, constants).items()}


def decode(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, Decoded]:
    """The spans, and a verdict on every step, for each recording of one recipe."""
    return {name: judge(belief) for name, belief in beliefs(by_recording, adapt, order, constants).items()}


def judge(belief: Belief) -> Decoded:
    """A step's probability is its highest posterior."""
    spans = spans_of(belief, CALIBRATIONS[belief.evidence.source])
    timed = {span.step for span in spans}
    verdicts = [
        Verdict(NOT_SEEN if step not in timed else DONE if highest >= DONE_PROBABILITY else UNSURE, highest)
        for step, highest in enumerate(belief.posterior[:, 1:].max(axis=0).tolist(), 1)
    ]
    return Decoded(spans, verdicts)


def beliefs(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, Belief]:
    groups: dict[tuple[str, str], list[str]] = {}
    for name, each in by_recording.items():
        groups.setdefault((each.source, "" if adapt and each.features is not None else name), []).append(name)
    found: dict[str, Belief] = {}
    for names in groups.values():
        group = [by_recording[name] for name in names]
        lookalikes = None if group[0].features is None else Lookalikes(group)
        found.update(zip(names, infer(group, lookalikes, constants, order), strict=True))
    return {name: found[name] for name in by_recording}


def infer(
    group: Sequence[Evidence], lookalikes: Lookalikes | None, constants: DecoderConstants, order: float = 1
) -> list[Belief]:
    chains = [Chain(each.scores.shape[1], each.weight, constants.chain, order) for each in group]
    scores = [each.scores for each in group]
    posteriors = list(map(Chain.posterior, chains, scores))
    if lookalikes:
        voting = constants.frames if group[0].source == FRAMES else constants.actions
        for _ in range(ROUNDS):
            scores = lookalikes.adapted_scores(group, posteriors, voting)
            posteriors = list(map(Chain.posterior, chains, scores))
    return [
        Belief(replace(each, scores=adapted, features=None), posterior)
        for each, adapted, posterior in zip(group, scores, posteriors, strict=True)
    ]


def spans_of(belief: Belief, calibration: Calibration) -> list[Span]:
    """Give each segment its likeliest step, and join those of one step that touch."""
    start_s, end_s, posterior = belief.evidence.start_s, belief.evidence.end_s, belief.posterior
    present = ((posterior[:, 1:] >= LEAST_PROBABILITY) & (belief.evidence.scores >= LEAST_SCORE)).any(axis=0)
    steps = (posterior * np.append(True, present)).argmax(axis=1)
    breaks = (np.diff(steps) != 0) | (start_s[1:] > end_s[:-1])
    spans = []
    for run in np.split(np.arange(len(steps)), np.flatnonzero(breaks) + 1):
        if (step := int(steps[run[0]])) != BACKGROUND:
            confidence = calibration.confidence(float(posterior[run, step].mean()))
            spans.append(Span(float(start_s[run[0]]), float(end_s[run[-1]]), step, confidence=confidence))
    return spans
