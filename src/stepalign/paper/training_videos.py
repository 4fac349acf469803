"""The videos that a fold's network learns from."""

from collections.abc import Mapping

from stepalign.core.errors import InputError
from stepalign.core.spans import Span


def with_actions(actions: Mapping[str, list[Span]]) -> dict[str, list[Span]]:
    if not (found := {video: spans for video, spans in actions.items() if spans}):
        raise InputError("none of the fold's training videos has a labelled action")
    return found
