"""Decide on a step or background for every segment of a recipe's recordings."""

from collections.abc import Mapping

import numpy as np

from stepalign.alignment.chain import posterior
from stepalign.common.spans import BACKGROUND, Span
from stepalign.evidence.table import Evidence


def align(by_recording: Mapping[str, Evidence]) -> dict[str, list[Span]]:
    """The spans of the steps that were found in each recording of one recipe."""
    return {name: spans_of(item, posterior(item.scores, item.weight)) for name, item in by_recording.items()}


def spans_of(evidence: Evidence, probability: np.ndarray) -> list[Span]:
    """Join touching segments of one step."""
    steps = probability.argmax(axis=1)
    breaks = (np.diff(steps) != 0) | (evidence.start_s[1:] > evidence.end_s[:-1])
    return [
        Span(
            float(evidence.start_s[run[0]]),
            float(evidence.end_s[run[-1]]),
            int(steps[run[0]]),
            confidence=float(probability[run, steps[run[0]]].mean()),
        )
        for run in np.split(np.arange(len(steps)), np.flatnonzero(breaks) + 1)
        if len(run) and steps[run[0]] != BACKGROUND
    ]
