"""The features that a method may list, and where each is stored."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

FeatureName = Literal["c3d", "hands", "frame", "motion", "hand_cues", "idt_fisher", "idt_words"]
PAPER_FEATURES: tuple[FeatureName, ...] = ("c3d", "hands", "motion")


class Place(NamedTuple):
    folder: str
    array: str


PLACES = {
    "c3d": Place("c3d", "fc7"),
    "hands": Place("hand_appearance", "features"),
    "frame": Place("frame_appearance", "features"),
    "motion": Place("motion", "homography"),
    "hand_cues": Place("hands", "coverage"),
    "idt_fisher": Place("trajectories", "descriptors"),
    "idt_words": Place("trajectories", "descriptors"),
}


FOLDERS = sorted({"crops", *(place.folder for place in PLACES.values())})


def store_path(name: str, dataset: str, video: str) -> str:
    return f"results/{PLACES[name].folder}/{dataset}/{video}.h5"


def codebook_path(dataset: str, fold: int | str) -> str:
    return f"results/codebook/{dataset}/{fold}.safetensors"


def needs_codebook(names: Iterable[str]) -> bool:
    return any(PLACES[name].folder == "trajectories" for name in names)


def store_patterns(folder: str) -> list[str]:
    """The files behind results/stores/DATASET/FOLDER.csv, where FOLDER may be `all`."""
    return [f"results/{each}/{{dataset}}/{{video}}.h5" for each in FOLDERS if folder in (each, "all")]
