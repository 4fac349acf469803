"""What the method is given of one recording. Its files are read only when they are needed."""

from collections.abc import Callable
from dataclasses import dataclass

from stepalign.core.spans import Span
from stepalign.inputs.gaze.track import Gaze


@dataclass(frozen=True)
class Source:
    steps: Callable[[], list[str]]
    stores: dict[str, str]
    """By feature. Empty for a segments table."""
    gaze: Callable[[], Gaze] | None = None
    actions: Callable[[], list[Span]] | None = None
    """A segments table's rows, or when fitting, a video's labelled actions."""
    labels: Callable[[], list[Span]] | None = None
    """Only when fitting."""
