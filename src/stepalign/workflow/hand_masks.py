"""Where each data set's hand network comes from. The rules use this, so it imports nothing heavy."""

from pathlib import Path

from stepalign.config.root import Config
from stepalign.core.errors import InputError
from stepalign.inputs.catalog import hand_masks


def masks_folder(config: Config, dataset: str) -> Path | None:
    """BEOID, which has no masks of its own, borrows EGTEA's."""
    settings = config.datasets.get(dataset)
    if not settings:
        return None
    if (folder := hand_masks(settings)) or settings.layout != "beoid":
        return folder
    lenders = (name for name, other in config.datasets.items() if other and other.layout == "egtea")
    return masks_folder(config, next(lenders, ""))


def training_folder(config: Config, dataset: str) -> Path:
    if not (folder := masks_folder(config, dataset)):
        raise InputError(
            f"the data set {dataset} has no hand masks to learn from: set `datasets.{dataset}.hand_masks` "
            "to a folder with Images/ and Masks/, or `hands.network` to a trained network"
        )
    return folder


def has_hands(config: Config, dataset: str) -> bool:
    """Always true of the paper's data sets, so that missing masks are an error and not another method."""
    settings = config.datasets.get(dataset)
    return bool(config.hands.network or (settings and (settings.hand_masks or settings.layout != "sheet")))


def trained_network(config: Config, dataset: str) -> list[str]:
    """The result file, unless the config gives a network. Data sets with one folder share the first one's."""
    if config.hands.network:
        return []
    folder = training_folder(config, dataset)
    first = next(name for name in config.datasets if masks_folder(config, name) == folder)
    return [f"results/hand_network/{first}.safetensors"]


def masks_if_any(config: Config, dataset: str, video: str) -> list[str]:
    return [f"results/hands/{dataset}/{video}.h5"] if has_hands(config, dataset) else []
