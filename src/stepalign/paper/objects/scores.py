"""The object accuracies of section 4.2."""

from collections.abc import Mapping, Sequence

import numpy as np

from stepalign.core.spans import Span, owners
from stepalign.paper.objects.votes import Votes


def main_objects(actions: Sequence[Span], times_s: np.ndarray) -> np.ndarray:
    """The first object of the action at each of the sorted times; "" where there is none."""
    names = [*(span.objects[0] if span.objects else "" for span in actions), ""]
    return np.array(names)[owners(list(actions), times_s)]


def score_objects(votes: Mapping[str, Votes], actions: Mapping[str, Sequence[Span]]) -> dict[str, float]:
    """Accuracy over the action frames of the videos in `actions`. An object absent from training counts as missed."""
    frames = top1 = top3 = 0
    for video, spans in actions.items():
        true = main_objects(spans, votes[video].times_s)
        right = np.array(votes[video].names)[votes[video].ranked] == true[:, None]
        frames += int((true != "").sum())
        top1 += int(right[:, 0].sum())
        top3 += int(right.any(1).sum())
    return {"frames": frames, "top1": top1 / max(frames, 1), "top3": top3 / max(frames, 1)}
