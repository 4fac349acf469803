"""C3D's fc7 for overlapping windows of 16 frames."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from stepalign.config.stores import C3DSettings
from stepalign.core.streams import batched, prefetch
from stepalign.features.extraction import Extraction, note_frame_times
from stepalign.networks.inference import load_network
from stepalign.networks.weights import Weights
from stepalign.video.frames import Frame
from stepalign.video.probe import probe

if TYPE_CHECKING:
    from torch import nn

WINDOW = 16
SHORT_SIDE = 128
CROP = 112


def build_c3d(settings: C3DSettings, weights: Weights) -> "nn.Module":
    from stepalign.features.c3d.network import load_c3d

    return load_c3d(weights.path, settings)


def windows(frames: Iterable[Frame], stride: int) -> Iterator[tuple[float, np.ndarray]]:
    """Each window's middle time and images. The last is filled up with its final frame, so every frame is in one."""
    held: list[Frame] = []
    unused = False
    for frame in frames:
        held.append(frame)
        unused = len(held) < WINDOW
        if not unused:
            yield _window(held)
            held = held[stride:]
    if unused:
        yield _window(held)


def extract_c3d(extraction: Extraction, weights: Weights, settings: C3DSettings) -> None:
    info = probe(extraction.video)
    width, height = (round(side * SHORT_SIDE / min(info.width, info.height)) for side in (info.width, info.height))
    left, top = (width - CROP) // 2, (height - CROP) // 2
    describe = load_network(partial(build_c3d, settings), weights, (1, WINDOW, CROP, CROP, 3), extraction.runtime)
    frames = (
        Frame(time_s, image[top : top + CROP, left : left + CROP])
        for time_s, image in extraction.frames((width, height))
    )
    with extraction.store({**settings.model_dump(), "window": WINDOW}, str(weights)) as store:
        clips = windows(note_frame_times(prefetch(frames, ahead=4 * WINDOW), store), settings.stride)
        for batch in batched(clips, extraction.batch_size(per_thread=1)):
            times_s, images = zip(*batch, strict=True)
            store.append(times_s, fc7=describe(np.stack(images)).astype(np.float16))


def _window(frames: list[Frame]) -> tuple[float, np.ndarray]:
    images = [frame.image for frame in frames]
    return (frames[0].time_s + frames[-1].time_s) / 2, np.stack(images + images[-1:] * (WINDOW - len(images)))
