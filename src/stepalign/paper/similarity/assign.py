"""Giving each segment its step: the weighted score, the order constraints and the threshold."""

from dataclasses import replace

import numpy as np

from stepalign.config.paper import Similarity
from stepalign.core.spans import Span
from stepalign.paper.parsing.steps import ParsedStep
from stepalign.paper.similarity.terms import Terms


def scores_of(terms: Terms, weights: Similarity) -> np.ndarray:
    objects = np.maximum(terms.primary, weights.secondary * terms.secondary)
    total = weights.objects * objects + weights.action * terms.action + weights.time * terms.time
    return total / (weights.objects + weights.action + weights.time)


def best_steps(scores: np.ndarray, steps: list[ParsedStep], threshold: float) -> np.ndarray:
    """The step of each segment, or 0. No step is given a segment before the steps that it refers to have one.

    A step that gets no segment at all was skipped, and holds nothing back.
    """
    allowed = np.where(scores >= threshold, scores, -np.inf)
    while True:
        chosen = np.where(allowed.max(axis=1) > -np.inf, allowed.argmax(axis=1) + 1, 0)
        first_row = dict(zip(*np.unique(chosen, return_index=True), strict=True))
        too_early = [
            (step.number, first_row[earlier])
            for step in steps
            for earlier in step.after
            if first_row.get(step.number, np.inf) < first_row.get(earlier, 0)
        ]
        if not too_early:
            return chosen
        number, row = too_early[0]
        allowed[:row, number - 1] = -np.inf


def assign(terms: Terms, weights: Similarity) -> list[Span]:
    """The segments that belong to a step. Their confidence is the score, which is no probability."""
    scores = scores_of(terms, weights)
    chosen = best_steps(scores, terms.steps, weights.threshold)
    return [
        replace(span, step=int(step), confidence=float(row[step - 1]))
        for span, step, row in zip(terms.spans, chosen, scores, strict=True)
        if step
    ]


def equal_slices(spans: list[Span], step_count: int) -> list[Span]:
    """The baseline that reads no text: step k is the k-th equal part of the time from the first action to the last."""
    if not spans:
        return []
    edges_s = np.linspace(spans[0].start_s, spans[-1].end_s, step_count + 1)
    return [replace(span, step=int(np.searchsorted(edges_s, (span.start_s + span.end_s) / 2))) for span in spans]
