"""Four measures of time given to the right step, taken for each video and then averaged."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stepalign.core.spans import UNSCORED, Span, steps_at
from stepalign.outputs.scores.f1 import precision_recall_f1, share


class Scores(NamedTuple):
    precision: float
    """Correct time over all time given to a step."""
    recall: float
    """Correct time over all time that truly belongs to a step."""
    f1: float
    precision_on_steps: float
    """Precision, not counting what was predicted on background."""


def score_video(truth: Sequence[Span], predicted: Sequence[Span]) -> Scores:
    edges = np.unique([edge for span in (*truth, *predicted) for edge in (span.start_s, span.end_s)])
    true, guess = steps_at(truth, edges[:-1]), steps_at(predicted, edges[:-1])
    seconds = np.diff(edges) * (true != UNSCORED)
    correct = seconds[(true == guess) & (true > 0)].sum()
    claimed, wanted = seconds[guess > 0].sum(), seconds[true > 0].sum()
    on_steps = share(correct, seconds[(guess > 0) & (true > 0)].sum())
    return Scores(*map(float, (*precision_recall_f1(correct, claimed, wanted), on_steps)))


def score_videos(truth: Mapping[str, Sequence[Span]], predicted: Mapping[str, Sequence[Span]]) -> dict[str, Scores]:
    """Of the videos that hold a true step."""
    return {
        video: score_video(spans, predicted.get(video, []))
        for video, spans in truth.items()
        if any(span.step > 0 for span in spans)
    }


def mean(scores: Iterable[Scores]) -> Scores:
    rows = list(scores)
    return Scores(*(np.mean(rows, axis=0).tolist() if rows else [np.nan] * len(Scores._fields)))


def score(truth: Mapping[str, Sequence[Span]], predicted: Mapping[str, Sequence[Span]]) -> Scores:
    return mean(score_videos(truth, predicted).values())
