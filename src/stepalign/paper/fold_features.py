"""What one fold's job reads: the features of its videos, and the labels of the training videos alone."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.features.catalogue import codebook_path, needs_codebook, store_path
from stepalign.inputs.recording import Recording

if TYPE_CHECKING:
    from stepalign.features.join import FeatureReader

ACTION_FILES = ("actions", "labels", "recipe")
"""What `training_actions` reads of each recording, for a rule's key."""


def fold_videos(project: Any, wildcards: Any) -> list[str]:
    """The ids of a fold's training and test videos."""
    recordings = (*project.training(wildcards), *project.testing(wildcards))
    return sorted({each.id for each in recordings if not each.segments})


@dataclass(frozen=True)
class FoldFeatures:
    """The stores behind a list of features, for a fold's training and test videos."""

    dataset: str
    fold: str
    features: list[str]
    videos: list[str]

    @classmethod
    def of(cls, project: Any, wildcards: Any, features: Iterable[str]) -> "FoldFeatures":
        return cls(wildcards["dataset"], wildcards["fold"], list(features), fold_videos(project, wildcards))

    def as_key(self) -> dict[str, Any]:
        return asdict(self)

    def stores(self, video: str) -> dict[str, str]:
        return {name: store_path(name, self.dataset, video) for name in self.features}

    def codebook(self) -> list[str]:
        return [codebook_path(self.dataset, self.fold)] if needs_codebook(self.features) else []

    def files(self) -> list[str]:
        return [path for video in self.videos for path in self.stores(video).values()] + self.codebook()

    def open(self) -> "dict[str, FeatureReader]":
        from stepalign.features.join import FeatureReader

        return {video: FeatureReader(self.stores(video), *self.codebook()) for video in self.videos}


def training_actions(training: Iterable[Recording]) -> dict[str, list[Span]]:
    """By id, for the training videos that have action labels."""
    from stepalign.inputs.load import actions_of

    actions = {each.id: spans for each in training if not each.segments and (spans := actions_of(each))}
    if not actions:
        raise InputError("none of the fold's training videos has a labelled action")
    return actions
