"""From a belief to verdicts and spans."""

from dataclasses import dataclass

import numpy as np

from stepalign.alignment.belief import Belief
from stepalign.alignment.calibration import Calibration, related
from stepalign.alignment.verdicts import DONE, NOT_SEEN, UNSURE, Verdict, agreeing
from stepalign.core.spans import BACKGROUND, Span

UNSURE_FROM, DONE_FROM = 0.3, 0.85
NEAR_PEAK = 0.8
"""A step that is nowhere the likeliest takes the time around its peak, down to this part of it."""


@dataclass(frozen=True)
class Decoded:
    """One recording's result. There are spans for exactly the steps that are done or unsure."""

    spans: list[Span]
    verdicts: list[Verdict]
    """Step n is at n - 1."""


def judge(belief: Belief, calibration: Calibration) -> Decoded:
    presence, evidence = calibration.presence(belief), belief.evidence
    spans = [
        Span(
            float(evidence.start_s[run[0]]),
            float(evidence.end_s[run[-1]]),
            step,
            confidence=calibration.confidence(belief, step, run),
        )
        for step, run in runs(belief, presence >= UNSURE_FROM)
    ]
    verdicts = [Verdict(verdict_at(probability), probability) for probability in presence.tolist()]
    return Decoded(spans, agreeing(verdicts, spans))


def verdict_at(probability: float) -> str:
    return DONE if probability >= DONE_FROM else UNSURE if probability >= UNSURE_FROM else NOT_SEEN


def runs(belief: Belief, seen: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each stretch of touching segments that have one step."""
    posterior = related(belief.evidence) * belief.posterior
    posterior[:, BACKGROUND] += 1 - related(belief.evidence)
    steps, start_s, end_s = assign(posterior, seen), belief.evidence.start_s, belief.evidence.end_s
    breaks = (np.diff(steps) != 0) | (start_s[1:] > end_s[:-1])
    stretches = np.split(np.arange(len(steps)), np.flatnonzero(breaks) + 1)
    return [(int(steps[run[0]]), run) for run in stretches if steps[run[0]] != BACKGROUND]


def assign(posterior: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Each segment's likeliest step among those seen. Each of those keeps some time, as far as there are segments."""
    steps = (posterior * np.append(True, seen)).argmax(axis=1)
    free = np.ones(len(steps), bool)
    for step in np.unique(steps[steps != BACKGROUND]):
        free[np.where(steps == step, posterior[:, step], -1).argmax()] = False
    for step in np.setdiff1d(np.flatnonzero(seen) + 1, steps):
        chances = posterior[:, step] * free
        if chances[peak := chances.argmax()] > 0:
            stretch = np.cumsum(chances < NEAR_PEAK * chances[peak])
            steps[(stretch == stretch[peak]) & (chances >= NEAR_PEAK * chances[peak])] = step
            free[peak] = False
    return steps
