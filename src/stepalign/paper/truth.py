"""What each of the paper's stages takes from a recording's labels, and no more, so that other edits rerun nothing."""

from stepalign.core.spans import Span, flatten, within
from stepalign.inputs.load import actions_of
from stepalign.inputs.recording import Recording


def action_times(recording: Recording) -> list[Span]:
    return sorted(Span(span.start_s, span.end_s) for span in actions_of(recording))


def handled_objects(recording: Recording) -> list[Span]:
    return sorted(Span(span.start_s, span.end_s, objects=span.objects[:1]) for span in actions_of(recording))


def given_segments(recording: Recording) -> list[Span]:
    """Times and objects in the part that is scored, without overlaps, verbs or steps."""
    spans = within(actions_of(recording), *recording.scored_s) if recording.scored_s else actions_of(recording)
    return [Span(span.start_s, span.end_s, objects=span.objects) for span in flatten(spans)]
