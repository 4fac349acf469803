"""What a recording's files say, whichever layout they are in."""

from dataclasses import replace

import numpy as np

from stepalign.common.errors import InputError
from stepalign.common.spans import UNSCORED, Span, steps_at
from stepalign.datasets import authors, beoid, egtea, trackers
from stepalign.datasets.gaze import NO_GAZE, Gaze
from stepalign.datasets.labels import Labels, read_labels, read_segments
from stepalign.datasets.recipe import read_recipe
from stepalign.datasets.recording import Recording

FPS = {"egtea": egtea.FPS, "beoid": beoid.FPS}


def steps_of(recording: Recording) -> list[str]:
    return read_recipe(recording.recipe)


def labels_of(recording: Recording) -> list[Span]:
    """The true steps, sorted; they may overlap. Empty where no step is labelled."""
    return _labels(recording).steps


def actions_of(recording: Recording) -> list[Span]:
    """The true action segments, sorted, with lower-case verbs and objects. Their step is -1 where it is not known.

    A segments table gives its rows. Labels that name no verb or object give their steps' spans.
    """
    if recording.segments:
        return read_segments(recording.segments)
    if recording.actions and recording.layout == "egtea":
        return egtea.read_actions(recording.actions, recording.name)
    if recording.actions:
        return beoid.read_actions(recording.actions)
    labels = _labels(recording)
    if not labels.actions:
        return [span for span in labels.steps if span.step > 0]
    if not labels.steps or recording.layout != "sheet":
        return labels.actions
    middles_s = np.unique([_middle_s(span) for span in labels.actions])
    around = dict(zip(middles_s.tolist(), steps_at(labels.steps, middles_s).tolist(), strict=True))
    return [replace(span, step=around[_middle_s(span)]) if span.step == UNSCORED else span for span in labels.actions]


def gaze_of(recording: Recording) -> Gaze:
    """A recording with no gaze file has no samples, so that `at` answers NaN throughout."""
    if recording.gaze is None:
        return NO_GAZE
    if recording.layout == "beoid":
        return beoid.read_gaze(recording.gaze)
    return trackers.read_gaze(recording.gaze, lambda: _frame_size(recording), recording.name)


def _middle_s(span: Span) -> float:
    return (span.start_s + span.end_s) / 2


def _labels(recording: Recording) -> Labels:
    if recording.labels is None:
        return Labels([], [])
    step_count = len(steps_of(recording))
    if recording.layout == "sheet":
        return read_labels(recording.labels, step_count)
    spans = authors.read_steps(recording.labels, FPS[recording.layout], step_count)
    return Labels(spans, spans)


def _frame_size(recording: Recording) -> tuple[int, int]:
    from stepalign.common.video import probe

    if recording.video is None:
        raise InputError(f"{recording.gaze}: x and y are pixels, and there is no video to give the frame's size")
    video = probe(recording.video)
    return video.width, video.height
