"""VGG16's last hidden layer for every frame: of the whole picture, or of the hands alone."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from stepalign.config.stores import AppearanceSettings
from stepalign.core.errors import InputError
from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.store import MaskReader
from stepalign.networks.inference import load_network
from stepalign.networks.runtime import Runtime, simd_extensions
from stepalign.networks.weights import Weights

if TYPE_CHECKING:
    from torch import nn


def build_appearance(weights: Weights, winograd: bool = False) -> "nn.Module":
    from stepalign.features.appearance.network import Appearance

    return Appearance(weights.path, winograd)


def multiplying_is_slow(runtime: Runtime) -> bool:
    """False where there are matrix units, which leave nothing for Winograd's transforms to save."""
    return runtime.device == "cpu" and "AVX512_SPR" not in simd_extensions()


def hands_alone(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The image, faded to black outside a mask of any size."""
    share = cv2.resize(mask * np.uint8(255), image.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    return cv2.multiply(image, cv2.merge([share] * 3), scale=1 / 255)


def extract_appearance(
    extraction: Extraction, weights: Weights, settings: AppearanceSettings, masks: Path | str | None = None
) -> None:
    """With `masks`, describe the hands alone. Frames without one share the features of a black picture."""
    if not (weights.path / "config.json").is_file():
        raise InputError(f"{weights.name}: `models.appearance` must be a timm model, a folder with its config.json")
    shape = (settings.side, settings.side, 3)
    build = partial(build_appearance, winograd=multiplying_is_slow(extraction.runtime))
    describe = load_network(build, weights, (2, *shape), extraction.runtime)
    of_black = describe(np.zeros((1, *shape), np.uint8)).astype(np.float16)
    hands = MaskReader(masks) if masks else None
    with extraction.store({**settings.model_dump(), "hands_alone": bool(masks)}, str(weights)) as store:
        for times_s, images in extraction.batches(shape[:2], per_thread=4):
            if hands:
                for image, time_s in zip(images, times_s, strict=True):
                    image[:] = hands_alone(image, hands.at(time_s))
            features = of_black.repeat(len(images), axis=0)
            if (shown := images.any(axis=(1, 2, 3))).any():
                features[shown] = describe(images[shown])
            store.append(times_s, features=features)
