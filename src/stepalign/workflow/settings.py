"""Where a command's settings come from."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from stepalign.config.load import load_config, overlay
from stepalign.config.root import Config
from stepalign.core.errors import InputError
from stepalign.features.catalogue import FEATURES
from stepalign.inputs.layouts.registry import LAYOUTS
from stepalign.workflow import paths

NAMES = {
    "layout": list(LAYOUTS),
    "feature of every frame": [name for name, feature in FEATURES.items() if feature.every_frame],
    "feature of trained": [name for name, feature in FEATURES.items() if feature.in_trained],
}
CHECKOUT_CONFIG = Path("config/config.yaml")
LAST_CONFIG = paths.REQUEST / "config.yaml"

UserConfig = Path | str | Mapping[str, Any] | None
"""A YAML file, or a dict of the same shape."""


def load_settings(
    files: Iterable[Path | str] = (), overrides: Mapping[str, Any] | None = None, folder: Path = Path()
) -> Config:
    """The config, with its names of layouts and features checked."""
    return load_config(files, overrides, folder, NAMES)


def stored_config(folder: Path) -> Config:
    """The config of a project folder, or else that of the last command with this output folder."""
    for path in (folder / "config.yaml", folder / CHECKOUT_CONFIG, folder / LAST_CONFIG):
        if path.exists():
            return load_settings([path], folder=folder)
    raise InputError(
        f"{folder}: no config.yaml here, and no results of `stepalign align`; `stepalign init` starts a project"
    )


def user_config(config: UserConfig, overrides: Mapping[str, Any]) -> Config:
    files, given = ([config], {}) if isinstance(config, str | Path) else ([], dict(config or {}))
    return load_settings(files, overlay(given, dict(overrides)))


def request_config(config: UserConfig, dataset: str, sheet: Path, overrides: Mapping[str, Any]) -> Config:
    """The user's config, as a file or a dict, with this sheet as its only data set."""
    settings = user_config(config, overlay(dict(overrides), {"datasets": {dataset: {"path": sheet}}}))
    others = {name: None for name in settings.datasets if name != dataset}
    return settings.model_copy(update={"datasets": settings.datasets | others})


def training_config(config: UserConfig, dataset: str, sheet: Path) -> Config:
    """If the config has a data set with this sheet, its hand masks are used."""
    own: dict[str, Any] = {"methods": ["trained"]}
    for other in user_config(config, {"datasets": {dataset: {"path": sheet}}}).datasets.values():
        if other and other.hand_masks and other.path.resolve() == sheet.resolve():
            own["hand_masks"] = other.hand_masks
    return request_config(config, dataset, sheet, {"trained": {"model": None}, "datasets": {dataset: own}})
