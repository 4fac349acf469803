"""Settings of the method `trained`."""

from typing import Annotated

from pydantic import Field

from stepalign.config.section import ConfigPath, Method, Section, one_of

Feature = Annotated[str, one_of("feature of trained")]

METHODS = {"trained": Method(segments="decoder", evidence="trained", aligner="sequence")}


class Fitting(Section):
    networks: int = Field(2, ge=1, le=32)
    """Small networks averaged in each head, for segments tables and for telling action from rest."""
    hidden: int = Field(64, ge=4, le=1024)
    """Units in each network."""
    updates: int = Field(300, ge=1, le=20_000)
    """Batches of 128 moments that each network sees."""
    seed: int = Field(0, ge=0)


class Trained(Section):
    features: list[Feature] = Field(["embeddings", "gaze"], min_length=1)
    """gaze counts where the sheet names gaze files. Add close_ups to recognise small objects better, at twice the cost
    of the embeddings. motion and hand_cues decode every frame; hand_cues counts where the data set has `hand_masks`."""
    fitting: Fitting = Fitting()
    model: ConfigPath | None = None
    """A file from `stepalign train`, to use instead of fitting. Its own features then count, and not those above."""


class Settings(Section):
    trained: Trained = Trained()
    """The method `trained`."""
