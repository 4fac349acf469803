"""The parts of the similarity score, for every segment and step of one video."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from stepalign.core.spans import Span
from stepalign.paper.parsing.steps import ParsedStep
from stepalign.paper.similarity.vectors import WordVectors

# The middles of equal parts of a segment. They stand for its frames, which a segments table does not have.
MOMENTS = (np.arange(25) + 0.5) / 25


@dataclass(frozen=True)
class Segments:
    """One video's action segments, in order and without overlaps."""

    spans: list[Span]
    duration_s: float

    @classmethod
    def given(cls, spans: list[Span]) -> "Segments":
        """The last end stands for the video's length."""
        return cls(spans, spans[-1].end_s if spans else 0.0)


@dataclass(frozen=True)
class Terms:
    """Each array is (segments, steps), from 0 to 1."""

    spans: list[Span]
    steps: list[ParsedStep]
    primary: np.ndarray
    secondary: np.ndarray
    action: np.ndarray
    time: np.ndarray


def names_in(steps: list[ParsedStep], segments: Segments) -> set[str]:
    """All that `terms_of` looks up."""
    written = {name for step in steps for name in (*step.primary, *step.secondary, *step.verbs)}
    return written | {name for span in segments.spans for name in span.objects}


def terms_of(segments: Segments, steps: list[ParsedStep], vectors: WordVectors, spread: float) -> Terms:
    parts = [[step.primary for step in steps], [step.secondary for step in steps], [step.verbs for step in steps]]

    @cache
    def likeness(thing: str) -> np.ndarray:
        return np.array(
            [[max((vectors.likeness(thing, name) for name in names), default=0) for names in part] for part in parts]
        )

    words = np.zeros((len(parts), len(segments.spans), len(steps)))
    for row, span in enumerate(segments.spans):
        if span.objects:
            by_rank = 1 / np.arange(1, len(span.objects) + 1)
            words[:, row] = np.average([likeness(thing) for thing in span.objects], axis=0, weights=by_rank)
    primary, secondary, action = words
    return Terms(segments.spans, steps, primary, secondary, action, nearness_in_time(segments, len(steps), spread))


def nearness_in_time(segments: Segments, step_count: int, spread: float) -> np.ndarray:
    """The only term that differs between a segment's frames, so the only one that the Gaussian changes."""
    exponents = -0.5 * ((MOMENTS - 0.5) / spread) ** 2
    gaussian = np.exp(exponents) / np.exp(exponents).sum()
    step_places = np.arange(1, step_count + 1) / step_count
    nearness = np.zeros((len(segments.spans), step_count))
    for row, span in enumerate(segments.spans):
        places = np.minimum((span.start_s + MOMENTS * span.duration_s) / segments.duration_s, 1)
        nearness[row] = gaussian @ (1 - np.abs(places[:, None] - step_places))
    return nearness
