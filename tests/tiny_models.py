"""A SigLIP with seeded random weights, for tests of the plumbing, which need speed and no accuracy."""

import string


def write_tiny_siglip(folder, seed=0):
    import torch
    from sentencepiece import SentencePieceTrainer
    from transformers import SiglipConfig, SiglipModel

    tower = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = {"vocab_size": 29, "pad_token_id": 0, "bos_token_id": 0, "eos_token_id": 0}
    torch.manual_seed(seed)
    config = SiglipConfig(text_config=tower | text, vision_config=tower | {"image_size": 32})
    SiglipModel(config).save_pretrained(folder)
    with (folder / "tokenizer.model").open("wb") as file:
        ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
        letters = iter([string.ascii_lowercase])
        SentencePieceTrainer.train(
            sentence_iterator=letters, model_writer=file, model_type="char", vocab_size=29, minloglevel=2, **ids
        )
    return folder
