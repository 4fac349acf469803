"""What the networks that are built on a timm model share."""

import torch
from torch import nn


class TimmNetwork(nn.Module):
    """Keeps the model's name and its normalisation, which are saved with the weights."""

    mean: torch.Tensor
    std: torch.Tensor

    def __init__(self, pretrained_cfg: dict) -> None:
        super().__init__()
        self.architecture: str = pretrained_cfg["architecture"]
        for name in ("mean", "std"):
            self.register_buffer(name, 255 * torch.tensor(pretrained_cfg[name]).view(3, 1, 1))

    def normalised(self, images: torch.Tensor) -> torch.Tensor:
        """uint8 RGB (batch, height, width, 3) as the model takes it."""
        return (images.permute(0, 3, 1, 2) - self.mean) / self.std
