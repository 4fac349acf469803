"""SigLIP's image tower."""

from pathlib import Path

import torch
from torch import nn
from transformers import SiglipVisionModel

from stepalign.embeddings.pretrained import load_pretrained


class ImageEncoder(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tower = load_pretrained(SiglipVisionModel, folder)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        pixels = images.permute(0, 3, 1, 2).float() / 127.5 - 1  # from uint8 (batch, height, width, RGB)
        return self.tower(pixel_values=pixels).pooler_output
