"""The object network: an ImageNet classifier with a new last layer."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import timm
import torch

from stepalign.core.errors import InputError
from stepalign.networks.runtime import Runtime
from stepalign.networks.timm_network import TimmNetwork


class ObjectNetwork(TimmNetwork):
    """uint8 RGB (batch, height, width, 3) to a logit for each class."""

    def __init__(self, backbone: str, classes: int, pretrained: bool = False) -> None:
        body = timm.create_model(backbone, pretrained=pretrained, num_classes=classes)
        super().__init__(body.pretrained_cfg)
        self.backbone = body
        self.backbone.to(memory_format=torch.channels_last)

    @classmethod
    def from_imagenet(cls, folder: Path, classes: int) -> "ObjectNetwork":
        if not ((folder / "config.json").is_file() and (folder / "model.safetensors").is_file()):
            raise InputError(f"{folder}: models.objects must be a timm model, with config.json and model.safetensors")
        return cls(f"local-dir:{folder}", classes, pretrained=True)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.backbone(self.normalised(images))


@torch.no_grad()
def classify(model: ObjectNetwork, batches: Iterable[np.ndarray], runtime: Runtime) -> np.ndarray:
    """(images, classes) probabilities."""
    reduced = {"bf16": torch.bfloat16, "fp16": torch.float16}.get(runtime.precision)
    with torch.autocast(runtime.device, reduced, enabled=reduced is not None):
        logits = [model(torch.from_numpy(images).to(runtime.device)) for images in batches]
    return torch.cat(logits).float().softmax(1).cpu().numpy()
