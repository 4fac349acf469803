"""A video's sampled frames as SigLIP embeddings: of the whole frame, and of its focus."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from stepalign.config.general import Embeddings
from stepalign.core import progress
from stepalign.core.errors import InputError
from stepalign.core.store import write_store
from stepalign.core.streams import batched, prefetch
from stepalign.features.embeddings.focus import with_focus
from stepalign.features.embeddings.pixel_change import PixelChange
from stepalign.networks.inference import Network, load_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights
from stepalign.video.frames import Frame, probe, read_frames

if TYPE_CHECKING:
    from torch import nn

FRAMES_PER_THREAD = 2
CUDA_BATCH = 64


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


def embed_video(video: Path, settings: Embeddings, weights: Weights, runtime: Runtime, store_path: Path | str) -> None:
    def whole_frames(side: int) -> Iterable[Frame]:
        return read_frames(video, settings.frames_per_s, (side, side), threads=runtime.threads)

    embed_pictures(video, whole_frames, settings, weights, runtime, store_path)


def embed_pictures(
    video: Path,
    pictures: Callable[[int], Iterable[Frame]],
    settings: Embeddings,
    weights: Weights,
    runtime: Runtime,
    store_path: Path | str,
) -> None:
    """`pictures` gives squares of the side that the encoder takes."""
    duration_s = probe(video).duration_s
    encode, pool, side = load_image_encoder(weights, runtime)
    batch_size = CUDA_BATCH if runtime.device == "cuda" else FRAMES_PER_THREAD * runtime.threads
    pixel_change, changes = PixelChange(), deque[float]()

    def patch_tokens() -> Iterator[tuple[float, np.ndarray]]:
        for batch in prefetch(batched(pictures(side), batch_size), ahead=4):
            times_s, images = zip(*batch, strict=True)
            changes.extend(map(pixel_change, images))
            yield from zip(times_s, encode(np.stack(images)), strict=True)
            progress.report(times_s[-1], duration_s)

    with write_store(store_path, {**settings.model_dump(), "precision": str(runtime)}, str(weights)) as store:
        store.attrs.update(duration_s=duration_s, name=video.stem)
        for batch in batched(with_focus(patch_tokens()), batch_size):
            times_s, tokens = zip(*batch, strict=True)
            vectors = pool(np.stack(tokens))
            vectors = (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).astype(np.float16)
            changed = np.array([changes.popleft() for _ in batch], np.float16)
            store.append(times_s, embedding=vectors[:, 0], focus=vectors[:, 1], pixel_change=changed)
