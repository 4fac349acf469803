"""Decide on a step or background for every segment of a recipe's recordings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stepalign.alignment.adapt import AdaptConstants, Lookalikes
from stepalign.alignment.chain import Chain, ChainConstants
from stepalign.alignment.confidence import CALIBRATIONS, Calibration
from stepalign.common.spans import BACKGROUND, Span
from stepalign.evidence.table import FRAMES, Evidence

ROUNDS = 3


@dataclass(frozen=True)
class DecoderConstants:
    chain: ChainConstants
    frames: AdaptConstants
    actions: AdaptConstants


CONSTANTS = DecoderConstants(
    chain=ChainConstants(),
    frames=AdaptConstants(sharpness=8.0, step_trust=2.5, background_trust=2.5, doubt=0.33, noise=0.06),
    actions=AdaptConstants(sharpness=9.0, step_trust=1.0, background_trust=1.0, doubt=0.33, noise=0.06),
)


def align(
    by_recording: Mapping[str, Evidence], adapt: bool = True, order: float = 1, constants: DecoderConstants = CONSTANTS
) -> dict[str, list[Span]]:
    """The spans of the steps that were found in each recording of one recipe."""
    groups: dict[tuple[str, str], list[str]] = {}
    for name, each in by_recording.items():
        if len(each.scores):
            groups.setdefault((each.source, "" if adapt and each.features is not None else name), []).append(name)
    found: dict[str, list[Span]] = {name: [] for name in by_recording}
    for names in groups.values():
        group = [by_recording[name] for name in names]
        lookalikes = None if group[0].features is None else Lookalikes(group)
        for name, each, posterior in zip(names, group, infer(group, lookalikes, constants, order), strict=True):
            found[name] = spans_of(each, posterior, CALIBRATIONS[each.source])
    return found


def infer(
    group: Sequence[Evidence], lookalikes: Lookalikes | None, constants: DecoderConstants, order: float = 1
) -> list[np.ndarray]:
    """For each recording, segments by (background, step 1, step 2, ...)."""
    chains = [Chain(each.scores.shape[1], each.weight, constants.chain, order) for each in group]
    posteriors = [chain.posterior(each.scores) for chain, each in zip(chains, group, strict=True)]
    if lookalikes:
        for _ in range(ROUNDS):
            leanings = lookalikes.leanings(
                posteriors, constants.frames if group[0].source == FRAMES else constants.actions
            )
            posteriors = [
                chain.posterior(each.scores + leaning)
                for chain, each, leaning in zip(chains, group, leanings, strict=True)
            ]
    return posteriors


def spans_of(evidence: Evidence, posterior: np.ndarray, calibration: Calibration) -> list[Span]:
    """Give each segment its likeliest step, and join those of one step that touch."""
    steps = posterior.argmax(axis=1)
    breaks = (np.diff(steps) != 0) | (evidence.start_s[1:] > evidence.end_s[:-1])
    spans = []
    for run in np.split(np.arange(len(steps)), np.flatnonzero(breaks) + 1):
        if (step := int(steps[run[0]])) != BACKGROUND:
            confidence = calibration.confidence(float(posterior[run, step].mean()))
            spans.append(
                Span(float(evidence.start_s[run[0]]), float(evidence.end_s[run[-1]]), step, confidence=confidence)
            )
    return spans
