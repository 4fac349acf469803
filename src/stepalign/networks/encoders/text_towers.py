"""SigLIP's text tower, and sentence-transformers models."""

from pathlib import Path

import torch
from torch import nn
from transformers import AutoModel, SiglipTextModel

from stepalign.networks.encoders.pretrained import load_pretrained


class CaptionEncoder(nn.Module):
    """Takes token vectors, not ids: their table is most of the model, and a recipe needs few of its rows."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        model = load_pretrained(SiglipTextModel, folder)
        tower = getattr(model, "text_model", model)
        self.positions = tower.embeddings.position_embedding
        self.encoder, self.norm, self.head = tower.encoder, tower.final_layer_norm, tower.head

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        states = self.encoder(inputs_embeds=tokens + self.positions.weight).last_hidden_state
        return self.head(self.norm(states[:, -1]))


class SentenceEncoder(nn.Module):
    """Takes token ids, with -1 for padding."""

    def __init__(self, folder: Path, first_token_pools: bool) -> None:
        super().__init__()
        self.model = load_pretrained(AutoModel, folder, attn_implementation="eager")
        self.first_token_pools = first_token_pools

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        real = (ids >= 0).long()
        padded = ids * real + (self.model.config.pad_token_id or 0) * (1 - real)
        states = self.model(input_ids=padded, attention_mask=real).last_hidden_state
        return states[:, 0] if self.first_token_pools else (states * real[..., None]).sum(1)
