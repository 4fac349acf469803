"""A hand mask for every frame."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from stepalign.core.tensor_file import expecting, read_about
from stepalign.features.extraction import Extraction
from stepalign.networks.inference import Network, load_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights

if TYPE_CHECKING:
    from torch import nn

GRID = 4


def build_hand_network(weights: Weights) -> "nn.Module":
    from stepalign.features.hand_masks.network import load_hand_network

    return load_hand_network(weights.path)


def input_size(path: Path | str) -> tuple[int, int]:
    """The width and height that the network was trained at, read without importing torch."""
    with expecting(path, "a hand network from the rule hand_network"):
        if (about := read_about(path))["kind"] != "hands":
            raise ValueError(about["kind"])
        width, height = about["size"]
    return width, height


def load_segmenter(weights: Weights, runtime: Runtime) -> tuple[Network, tuple[int, int]]:
    """A function from RGB images of the returned size to boolean masks."""
    width, height = input_size(weights.path)
    logits = load_network(build_hand_network, weights, (2, height, width, 3), runtime)
    return lambda images: logits(images) > 0, (width, height)


def coverage(masks: np.ndarray) -> np.ndarray:
    """The share of each cell of a 4x4 grid that is hand, row by row."""
    count, height, width = masks.shape
    bands = masks.reshape(count, GRID, height // GRID, width).sum(axis=2, dtype=np.uint16)
    return (bands.reshape(count, GRID * GRID, -1).mean(axis=2) / (height // GRID)).astype(np.float16)


def extract_masks(extraction: Extraction, network: Path | str) -> None:
    weights = Weights.local(network)
    segment, size = load_segmenter(weights, extraction.runtime)
    with extraction.store({"size": size}, str(weights), "gzip") as store:
        for times_s, images in extraction.batches(size, per_thread=8):
            masks = segment(images)
            store.append(times_s, mask=np.packbits(masks, axis=-1), coverage=coverage(masks))
