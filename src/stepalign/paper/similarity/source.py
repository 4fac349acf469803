"""Where one recording's segments, objects and weights come from."""

from collections.abc import Callable
from dataclasses import dataclass

from stepalign.core.spans import Span


@dataclass(frozen=True)
class Proposed:
    """A fold's file of proposals, and the length of the video to take from it."""

    file: str
    duration_s: float


@dataclass(frozen=True)
class Source:
    name: str
    recipe_id: str
    segments: Proposed | Callable[[], list[Span]]
    votes: str | None = None
    """The object network's file. Without it, the segments keep their own objects."""
    weights: str | None = None
    """A fold's fitted weights, to use instead of the config's."""
