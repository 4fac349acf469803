"""Everything that was learnt from one set of labelled recordings."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from pydantic import ConfigDict, TypeAdapter, with_config

from stepalign.core.errors import InputError
from stepalign.core.fingerprint import fingerprint
from stepalign.evidence.trained.encoding import FrameEncoder, WordEncoder
from stepalign.evidence.trained.model_file import read_tree, reading, write_tree
from stepalign.evidence.trained.names import Recogniser
from stepalign.evidence.trained.network import Network
from stepalign.evidence.trained.rating import TextRating
from stepalign.evidence.trained.regression import Regression
from stepalign.networks.weights import Weights


@dataclass(frozen=True)
class Head:
    network: Network | None
    """None where there is a regression."""
    shares: np.ndarray
    """Of each class among the examples."""
    recordings: int
    steps: list[str] = field(default_factory=list)
    """For a recipe's head, whose class 0 is background."""
    text: TextRating = field(default_factory=TextRating)
    regression: Regression | None = None
    """For a recipe's steps in video. In format 1, a network learnt those too."""


@dataclass(frozen=True)
class FrameHeads:
    encoder: FrameEncoder
    recipes: list[Head]
    activity: Head | None
    """Between actions (class 0), or in one."""
    recogniser: Recogniser | None
    embeddings_name: str
    embeddings_fingerprint: str

    def check_embeddings(self, weights: Weights, model: Path | str) -> None:
        if fingerprint_of(weights) != self.embeddings_fingerprint:
            raise InputError(
                f"{model}: the model was trained on the embeddings of {self.embeddings_name}, and the weights "
                f"of {weights.name} differ; name the same ones as `models.embeddings`, or train again"
            )


@dataclass(frozen=True)
class SegmentHeads:
    encoder: WordEncoder
    recipes: list[Head]


@with_config(ConfigDict(arbitrary_types_allowed=True))
@dataclass(frozen=True)
class Model:
    frames: FrameHeads | None = None
    """For videos."""
    segments: SegmentHeads | None = None
    """For segments tables."""
    hand_network: np.ndarray | None = None
    """The bytes of the hand network's file, with which new videos get the same kind of masks."""

    def write(self, path: Path | str) -> None:
        write_tree(path, asdict(self))

    @classmethod
    def read(cls, path: Path | str) -> "Model":
        with reading(path):
            return TypeAdapter(cls).validate_python(read_tree(path))


def fingerprint_of(weights: Weights) -> str:
    """The same for a hub model and for a copy of it in a folder."""
    return fingerprint(weights.path / "model.safetensors")


def describe(model: Model) -> list[str]:
    """What it has learnt, in words."""
    lines = [
        f"{(head.shares[1:] > 0).sum()} of a recipe's {len(head.steps)} steps, from {head.recordings} {kind}"
        for kind, heads in (("video(s)", model.frames), ("table(s) of actions", model.segments))
        for head in (heads.recipes if heads else [])
    ]
    if model.frames and model.frames.activity:
        lines.append(f"when an action is under way, from {model.frames.activity.recordings} video(s)")
    if model.frames and model.frames.recogniser:
        lines.append(f"the look of {len(model.frames.recogniser.names)} objects and verbs")
    return lines
