"""The features of a fold's training and test videos."""

from collections.abc import Mapping
from pathlib import Path

from stepalign.features.join import FeatureReader


def open_features(stores: Mapping[str, Mapping[str, str]], codebook: Path | str | None) -> dict[str, FeatureReader]:
    """`stores` goes by video, and then by feature."""
    return {video: FeatureReader(by_feature, codebook) for video, by_feature in stores.items()}
