"""The segmentation network: an ImageNet encoder under a light coarse-to-fine decoder."""

from pathlib import Path

import timm
import torch
from torch import nn
from torch.nn.functional import interpolate

from stepalign.networks.model_file import load_model

DECODER_WIDTH = 32


class HandNetwork(nn.Module):
    """uint8 RGB (batch, height, width, 3) to the logit of "hand" at each pixel."""

    mean: torch.Tensor
    std: torch.Tensor

    def __init__(self, encoder: str, pretrained: bool = False) -> None:
        super().__init__()
        self.encoder = timm.create_model(encoder, pretrained=pretrained, features_only=True, out_indices=(1, 2, 3, 4))
        about = self.encoder.pretrained_cfg
        self.architecture = about["architecture"]
        self.register_buffer("mean", 255 * torch.tensor(about["mean"]).view(3, 1, 1))
        self.register_buffer("std", 255 * torch.tensor(about["std"]).view(3, 1, 1))
        widths = self.encoder.feature_info.channels()
        self.narrow = nn.ModuleList(_block(width, kernel=1) for width in widths)
        self.blend = nn.ModuleList(_block(DECODER_WIDTH, kernel=3) for _ in widths[1:])
        self.classify = nn.Conv2d(DECODER_WIDTH, 1, 1)
        nn.init.constant_(self.classify.bias, -2.0)  # type: ignore[arg-type]  # most pixels are background

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        stages = self.encoder((images.permute(0, 3, 1, 2) - self.mean) / self.std)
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
