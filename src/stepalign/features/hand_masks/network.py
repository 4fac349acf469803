"""The segmentation network: an ImageNet encoder under a light coarse-to-fine decoder."""

from pathlib import Path

import timm
import torch
from torch import nn
from torch.nn.functional import interpolate

from stepalign.networks.model_file import load_model
from stepalign.networks.timm_network import TimmNetwork

DECODER_WIDTH = 32


class HandNetwork(TimmNetwork):
    """uint8 RGB (batch, height, width, 3) to the logit of "hand" at each pixel."""

    def __init__(self, encoder: str, pretrained: bool = False) -> None:
        body = timm.create_model(encoder, pretrained=pretrained, features_only=True, out_indices=(1, 2, 3, 4))
        super().__init__(body.pretrained_cfg)
        self.encoder = body
        widths = self.encoder.feature_info.channels()
        self.narrow = nn.ModuleList(_block(width, kernel=1) for width in widths)
        self.blend = nn.ModuleList(_block(DECODER_WIDTH, kernel=3) for _ in widths[1:])
        self.classify = nn.Conv2d(DECODER_WIDTH, 1, 1)
        nn.init.constant_(self.classify.bias, -2.0)  # type: ignore[arg-type]  # most pixels are background

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        stages = self.encoder(self.normalised(images))
        merged = self.narrow[-1](stages[-1])
        for level in reversed(range(len(self.blend))):
            finer = self.narrow[level](stages[level])
            merged = self.blend[level](finer + interpolate(merged, finer.shape[2:], mode="bilinear"))
        return interpolate(self.classify(merged), images.shape[1:3], mode="bilinear")[:, 0]


def load_hand_network(path: Path) -> HandNetwork:
    tensors, about = load_model(path)
    network = HandNetwork(about["architecture"])
    network.load_state_dict(tensors)
    return network.eval()


def _block(inputs: int, kernel: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, DECODER_WIDTH, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(DECODER_WIDTH), nn.ReLU())
