"""An ImageNet classifier without its class layer: for VGG16, fc7."""

from pathlib import Path

import timm
import torch
from torch import nn

from stepalign.features.appearance.winograd import with_winograd_blocks


class Appearance(nn.Module):
    """uint8 RGB (batch, height, width, 3) to the last hidden layer of the timm model in `folder`."""

    mean: torch.Tensor
    std: torch.Tensor

    def __init__(self, folder: Path, winograd: bool = False) -> None:
        super().__init__()
        self.body = timm.create_model(f"local-dir:{folder}", pretrained=True, num_classes=0)
        if winograd and self.body.pretrained_cfg["architecture"] == "vgg16":
            self.body.features = with_winograd_blocks(self.body.features)
        self.register_buffer("mean", 255 * torch.tensor(self.body.pretrained_cfg["mean"]).view(3, 1, 1))
        self.register_buffer("std", 255 * torch.tensor(self.body.pretrained_cfg["std"]).view(3, 1, 1))
        self.eval()

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.body((images.permute(0, 3, 1, 2) - self.mean) / self.std)
