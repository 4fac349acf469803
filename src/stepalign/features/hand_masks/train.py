"""Training the hand network on a folder of images and masks."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from stepalign.config.stores import HandNetworkSettings
from stepalign.core.errors import InputError
from stepalign.features.hand_masks.examples import Example
from stepalign.features.hand_masks.network import HandNetwork
from stepalign.networks.model_file import save_model
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import Task, fit, shuffled_batches

WARM_UP = 0.05


def train_hand_network(
    pairs: list[tuple[Path, Path]],
    encoder: Path,
    output: Path,
    settings: HandNetworkSettings,
    runtime: Runtime,
    checkpoint: Path | None = None,
) -> None:
    """Fine-tune the timm model in the folder `encoder`, and write a file that holds the whole network."""
    size = (settings.width, settings.height)
    with ThreadPoolExecutor(runtime.threads) as pool:
        examples = list(pool.map(lambda pair: Example.read(pair, size), pairs))
    _check_shares([example.hand_share for example in examples], pairs[0][1].parent)

    def load(rows: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
        return [np.stack(part) for part in zip(*(examples[row].augmented(rng) for row in rows), strict=True)]

    task = Task(
        build=lambda: HandNetwork(f"local-dir:{encoder}", pretrained=True).to(memory_format=torch.channels_last),  # type: ignore[call-overload]
        optimiser=lambda network: torch.optim.AdamW(network.parameters(), settings.learning_rate, fused=True),
        plan=lambda rng: shuffled_batches(len(examples), settings.batch_size, rng),
        load=load,
        loss=_loss,
        rate=lambda done: min(0.1 + done / WARM_UP, 1) * (1 + math.cos(math.pi * done)) / 2,
    )
    network, _ = fit(
        task,
        epochs=epochs_for(len(examples), settings),
        seed=settings.seed,
        checkpoint=checkpoint,
        device=runtime.device,
        threads=runtime.threads,
        bfloat16=runtime.device != "cpu" or runtime.precision == "bf16",
    )
    save_model(output, network.state_dict(), {"kind": "hands", "architecture": network.architecture, "size": size})


def epochs_for(images: int, settings: HandNetworkSettings) -> int:
    return min(settings.epochs, max(settings.max_steps // math.ceil(images / settings.batch_size), 1))


def _loss(network: HandNetwork, images: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
    """Cross-entropy plus soft Dice, which keeps the few hand pixels from being outvoted."""
    logits = network(images).float()
    found = logits.sigmoid()
    dice = (2 * (found * masks).sum() + 1) / (found.sum() + masks.sum() + 1)
    return binary_cross_entropy_with_logits(logits, masks) + 1 - dice


def _check_shares(shares: list[float], folder: Path) -> None:
    if max(shares) == 0:
        raise InputError(f"{folder}: every mask is empty; hands must be non-zero on a black background")
    if np.mean(shares) > 0.6:
        raise InputError(
            f"{folder}: {np.mean(shares):.0%} of the pixels are marked as hand; "
            "hands must be non-zero on a black background"
        )
