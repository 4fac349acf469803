"""SigLIP's image tower in two halves, so that one pass over a frame can be pooled in more than one way."""

from pathlib import Path
from typing import Any

import torch
from torch import nn
from transformers import SiglipVisionModel

from stepalign.networks.encoders.pretrained import load_pretrained


def load_tower(folder: Path) -> Any:
    model = load_pretrained(SiglipVisionModel, folder)
    return getattr(model, "vision_model", model)


class ImageEncoder(nn.Module):
    """From uint8 (batch, height, width, RGB) to a token for each patch."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tower = load_tower(folder)
        self.tower.use_head = False

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.tower(pixel_values=images.permute(0, 3, 1, 2).float() / 127.5 - 1).last_hidden_state


class PoolingHead(nn.Module):
    """Takes tokens with one more column, a bias on the attention to each. Gives (batch, without and with it, width)."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.head = load_tower(folder).head

    def forward(self, biased: torch.Tensor) -> torch.Tensor:
        head, tokens, bias = self.head, biased[..., :-1], biased[..., -1]
        masks = torch.stack([torch.zeros_like(bias), bias], 1).repeat_interleave(head.attention.num_heads, 0)
        pooled = head.attention(head.probe.repeat(biased.shape[0], 2, 1), tokens, tokens, attn_mask=masks)[0]
        return pooled + head.mlp(head.layernorm(pooled))
