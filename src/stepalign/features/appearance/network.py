"""An ImageNet classifier without its class layer: for VGG16, fc7."""

from pathlib import Path

import timm
import torch

from stepalign.features.appearance.winograd import with_winograd_blocks
from stepalign.networks.timm_network import TimmNetwork


class Appearance(TimmNetwork):
    """uint8 RGB (batch, height, width, 3) to the last hidden layer of the timm model in `folder`."""

    def __init__(self, folder: Path, winograd: bool = False) -> None:
        body = timm.create_model(f"local-dir:{folder}", pretrained=True, num_classes=0)
        super().__init__(body.pretrained_cfg)
        self.body = body
        if winograd and self.architecture == "vgg16":
            self.body.features = with_winograd_blocks(self.body.features)
        self.eval()

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.body(self.normalised(images))
