"""Loading the image encoder. Once it has been converted for the CPU, this needs no torch."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from stepalign.core.errors import InputError
from stepalign.networks.inference import Network, load_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights

if TYPE_CHECKING:
    from torch import nn


def build_image_encoder(weights: Weights) -> "nn.Module":
    from stepalign.networks.encoders.image_tower import ImageEncoder

    return ImageEncoder(weights.path)


def build_pooling_head(weights: Weights) -> "nn.Module":
    from stepalign.networks.encoders.image_tower import PoolingHead

    return PoolingHead(weights.path)


def load_image_encoder(weights: Weights, runtime: Runtime) -> tuple[Network, Network, int]:
    """The encoder, its pooling head, and the side of the square RGB images that it takes."""
    description = weights.path / "config.json"
    config = json.loads(description.read_bytes()) if description.exists() else {}
    if config.get("model_type") != "siglip":
        raise InputError(f"{weights.name}: `models.embeddings` must be a SigLIP 2 model of fixed resolution")
    vision = {"image_size": 224, "patch_size": 16, "hidden_size": 768} | config["vision_config"]
    side = vision["image_size"]
    biased_tokens = (2, (side // vision["patch_size"]) ** 2, vision["hidden_size"] + 1)
    return (
        load_network(build_image_encoder, weights, (2, side, side, 3), runtime),
        load_network(build_pooling_head, weights, biased_tokens, replace(runtime, quantised=False), np.float32),
        side,
    )
