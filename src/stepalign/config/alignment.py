"""Settings of the zero-shot evidence and of the sequence decoder."""

from typing import Annotated

from pydantic import Field

from stepalign.config.section import Method, Section

METHODS = {"zero_shot": Method(segments="decoder", evidence="zero_shot", aligner="sequence")}


class Evidence(Section):
    leniency: Annotated[float, Field(ge=-20, le=20)] = 0
    """Added to every step's log-odds against background in `zero_shot`. Try 2 to find more, and -2 to be stricter."""


class Alignment(Section):
    adapt: bool = True
    """Let the recordings of a recipe inform each other, without labels. With false, each is aligned alone."""
    order: Annotated[float, Field(ge=0, le=1)] = 1
    """How much the written order counts. Use 0 for a list of activities that come in no particular order."""


class Settings(Section):
    evidence: Evidence = Evidence()
    """How well each step fits each moment."""
    alignment: Alignment = Alignment()
    """The sequence decoder of `zero_shot` and `trained`."""
