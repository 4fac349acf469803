"""Fine-tuning on every fifth action frame, with the paper's augmentation and optimiser."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
import torch
from torch import nn

from stepalign.config.paper_networks import Objects
from stepalign.core.errors import InputError
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import Task, shuffled_batches
from stepalign.paper.objects.network import ObjectNetwork, classify
from stepalign.paper.scaling import evenly

ASPECT = (0.7, 1.0)
LONG_SIDE = (0.8, 1.0)  # of the stored box, of which the crop at test time takes 7/8
VALIDATION_FRAMES = 5000


class Crops(Protocol):
    """One video's crops, as uint8 RGB (rows, side, side, 3)."""

    def crops(self, rows: np.ndarray) -> np.ndarray: ...
    def training_crops(self, rows: np.ndarray) -> np.ndarray:
        """Wider boxes around the same points."""


@dataclass(frozen=True)
class Examples:
    """The labelled frames of one video."""

    video: Crops
    rows: np.ndarray
    objects: np.ndarray


def augment(image: np.ndarray, side: int, rng: np.random.Generator) -> np.ndarray:
    """A random crop of a square image, resized to `side` and mirrored half of the time."""
    long = len(image) * rng.uniform(*LONG_SIDE)
    size = rng.permutation([round(long), round(long * rng.uniform(*ASPECT))])
    top, left = rng.integers(len(image) - size + 1)
    crop = cv2.resize(image[top : top + size[0], left : left + size[1]], (side, side))
    return cv2.flip(crop, 1) if rng.random() < 0.5 else crop


def object_task(
    videos: Sequence[Examples], backbone: Path, settings: Objects, runtime: Runtime
) -> tuple[Task[Any], list[str]]:
    """What to train, and the names of its classes. Some whole videos are kept back to tell when it has converged."""
    videos = [examples for examples in videos if len(examples.rows)]
    names = sorted({str(name) for examples in videos for name in examples.objects})
    if len(names) < 2:
        raise InputError(f"the training videos' actions name {len(names)} different objects; at least 2 are needed")
    frames = np.concatenate(
        [
            np.column_stack(
                [np.full(len(examples.rows), index), examples.rows, np.searchsorted(names, examples.objects)]
            )
            for index, examples in enumerate(videos)
        ]
    )  # rows of (video, row, class)
    order = np.random.default_rng(settings.seed).permutation(len(videos))
    kept_back = np.isin(frames[:, 0], order[: int(settings.validation_share * len(videos))])
    training, validation = frames[~kept_back], frames[kept_back]
    validation = validation[evenly(len(validation), VALIDATION_FRAMES)]
    side = videos[0].video.crops(videos[0].rows[:1]).shape[1]

    def by_video(batch: np.ndarray) -> list[tuple[Crops, np.ndarray]]:
        return [(videos[index].video, batch[batch[:, 0] == index, 1]) for index in np.unique(batch[:, 0])]

    def load(chosen: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        batch = training[np.sort(chosen)]
        images = [augment(image, side, rng) for video, rows in by_video(batch) for image in video.training_crops(rows)]
        return np.stack(images), batch[:, 2].copy()

    def validate(model: ObjectNetwork) -> float:
        """The chance of a wrong class when one is drawn from the prediction, which is smoother than top-1 error."""
        batches = np.array_split(validation, -(-len(validation) // settings.batch_size))
        images = (np.concatenate([video.crops(rows) for video, rows in by_video(batch)]) for batch in batches)
        return 1 - float(classify(model, images, runtime)[np.arange(len(validation)), validation[:, 2]].mean())

    task = Task(
        build=lambda: ObjectNetwork.from_imagenet(backbone, len(names)),
        optimiser=lambda model: torch.optim.Adam(
            model.parameters(), settings.learning_rate, weight_decay=settings.weight_decay
        ),
        plan=lambda rng: shuffled_batches(len(training), settings.batch_size, rng),
        load=load,
        loss=lambda model, images, classes: nn.functional.cross_entropy(model(images), classes),
        validate=validate if len(validation) else None,
        patience=settings.patience,
    )
    return task, names
