"""A SigLIP with seeded random weights, for tests of the plumbing, which need speed and no accuracy."""

import json
import string


def write_tiny_siglip(folder, seed=0):
    import torch
    from tokenizers import Tokenizer, models
    from transformers import SiglipConfig, SiglipModel

    tokens = ["<pad>", "<unk>", *string.ascii_lowercase, " "]
    tower = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = {"vocab_size": len(tokens), "pad_token_id": 0, "bos_token_id": 0, "eos_token_id": 0}
    torch.manual_seed(seed)
    SiglipModel(SiglipConfig(text_config=tower | text, vision_config=tower | {"image_size": 32})).save_pretrained(
        folder
    )
    vocabulary = {token: index for index, token in enumerate(tokens)}
    Tokenizer(models.BPE(vocabulary, [], unk_token="<unk>")).save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"pad_token": "<pad>"}))
    return folder
