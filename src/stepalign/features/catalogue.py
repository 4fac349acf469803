"""Every feature that a method may list: where it is stored, what it rests on, and who can use it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

CODE_VERSION = "catalogue 1"

STORE = "results/{store}/{dataset}/{video}.h5"


@dataclass(frozen=True)
class Feature:
    store: str | None
    """Its folder, which is also the rule that makes it. None for what is read from the recording's own files."""
    array: str = ""
    models: tuple[str, ...] = ()
    """The pretrained weights behind it, by their keys under `models`."""
    every_frame: bool = False
    """Whether FeatureReader joins it, and so the paper's networks can take it."""
    encoding: Literal["fisher_vector", "bag_of_words"] | None = None
    """What a fold's codebook makes of its rows."""
    in_trained: Literal["picture", "cue"] | None = None
    """How the method `trained` takes it: as an embedding of the frame, or as a few numbers."""
    needs: Literal["gaze", "hand masks"] | None = None
    """What a data set must have, besides video."""


FEATURES = {
    "embeddings": Feature("embeddings", "embedding", ("embeddings",), in_trained="picture"),
    "close_ups": Feature("close_ups", "embedding", ("embeddings",), in_trained="picture"),
    "gaze": Feature(None, in_trained="cue", needs="gaze"),
    "c3d": Feature("c3d", "fc7", ("c3d",), every_frame=True),
    "hands": Feature(
        "hand_appearance", "features", ("appearance", "hand_encoder"), every_frame=True, needs="hand masks"
    ),
    "frame": Feature("frame_appearance", "features", ("appearance",), every_frame=True),
    # Hand masks keep the hands out of the head's motion.
    "motion": Feature("motion", "homography", ("hand_encoder",), every_frame=True, in_trained="cue"),
    "hand_cues": Feature(
        "hands", "coverage", ("hand_encoder",), every_frame=True, in_trained="cue", needs="hand masks"
    ),
    "idt_fisher": Feature("trajectories", "descriptors", every_frame=True, encoding="fisher_vector"),
    "idt_words": Feature("trajectories", "descriptors", every_frame=True, encoding="bag_of_words"),
}
PAPER_FEATURES = ("c3d", "hands", "motion")
PICTURES = tuple(name for name, feature in FEATURES.items() if feature.in_trained == "picture")


def store_path(name: str, dataset: str, video: str) -> str:
    """Within a project's folder."""
    if not (store := FEATURES[name].store):
        raise ValueError(f"the feature {name} has no store")
    return STORE.format(store=store, dataset=dataset, video=video)


def needs_codebook(names: Iterable[str]) -> bool:
    return any(FEATURES[name].encoding for name in names)
