"""Settings that every method depends on."""

from typing import Literal

from pydantic import Field

from stepalign.config.section import ModelSource, Section


class RuntimeChoice(Section):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """auto takes a GPU if the machine that starts the project has one. Say cuda when only compute nodes do."""
    precision: Literal["auto", "int8", "bf16", "fp16", "fp32"] = "auto"
    """auto takes the quickest that the hardware has. Only the frame embeddings are ever quantised to int8."""


class Folds(Section):
    count: int = Field(5, ge=2)
    """Fewer are used when there are fewer labelled videos, or people."""
    by: Literal["video", "person"] = "video"
    """person keeps all of someone's videos in one fold; a sheet then needs its `person` column."""
    seed: int = 0


class Embeddings(Section):
    frames_per_s: float = Field(2.0, gt=0, le=60)
    """More gives finer boundaries, and costs time in proportion."""


class Models(Section):
    embeddings: ModelSource = "google/siglip2-base-patch16-224"
    """A SigLIP 2 model of fixed resolution, for frames and step text."""
    sentences: ModelSource = "sentence-transformers/all-MiniLM-L6-v2"
    """A sentence-transformers model, for segments tables."""


class Settings(Section):
    runtime: RuntimeChoice = RuntimeChoice()
    """Where networks run. Each `auto` is settled on a project's first run and kept in results/runtime.json."""
    folds: Folds = Folds()
    """Cross-validation, for everything that is fitted to labels."""
    embeddings: Embeddings = Embeddings()
    """The frame embeddings of `zero_shot` and `trained`."""
