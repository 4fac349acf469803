"""Table 1's measures: precision, recall and F1 of segments at each IoU."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from stepalign.core.spans import Span
from stepalign.outputs.scores.f1 import precision_recall_f1
from stepalign.paper.proposals.segments import action_runs, bounds, iou

IOUS = (0.5, 0.4, 0.3)


def score_proposals(
    actions: Mapping[str, Sequence[Span]], proposed: Mapping[str, Sequence[Span]], ious: Iterable[float] = IOUS
) -> list[dict[str, float]]:
    """One row for each IoU, with counts pooled over the videos in `actions`.

    A true segment and a proposal can each be matched once, so that repeating a proposal gains nothing.
    """
    overlaps = [iou(bounds(action_runs(spans)), bounds(proposed.get(video, ()))) for video, spans in actions.items()]
    true, made = (sum(overlap.shape[axis] for overlap in overlaps) for axis in (0, 1))
    rows = []
    for least in ious:
        hits = sum(_most_matches(overlap >= least - 1e-9) for overlap in overlaps)
        precision, recall, f1 = map(float, precision_recall_f1(hits, made, true))
        rows.append({"iou": least, "precision": precision, "recall": recall, "f1": f1})
    return rows


def _most_matches(allowed: np.ndarray) -> int:
    return int(allowed[linear_sum_assignment(allowed, maximize=True)].sum())
