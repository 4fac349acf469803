"""Texts as unit vectors. One that is too long for its model is embedded in pieces, which are averaged."""

import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from stepalign.core.code_digest import code_digest
from stepalign.core.errors import InputError
from stepalign.core.files import build_once, cache_dir
from stepalign.core.fingerprint import digest
from stepalign.core.streams import batched
from stepalign.core.tensor_file import read_tensors, write_tensors
from stepalign.core.vectors import unit
from stepalign.networks.inference import load_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights

if TYPE_CHECKING:
    from torch import nn

BATCH = 32
CAPTION_TOKENS = 64

Tokenize = Callable[[str], list[int]]
Encode = Callable[[list[list[int]]], np.ndarray]


def part_of(weights: Weights, name: str) -> Path:
    if not (weights.path / name).exists():
        raise InputError(f"{weights.name}: the model has no {name}, so it is not of the kind that the config asks for")
    return weights.path / name


def read_json(weights: Weights, name: str) -> dict:
    return json.loads(part_of(weights, name).read_bytes())


@cache
def caption_tokenizer(weights: Weights) -> SentencePieceProcessor:
    """The same tokens as from the model's tokenizer.json, which takes twenty times as long to load."""
    return SentencePieceProcessor(str(part_of(weights, "tokenizer.model")), add_eos=True)


@cache
def sentence_tokenizer(weights: Weights) -> Tokenize:
    tokenizer = Tokenizer.from_file(str(part_of(weights, "tokenizer.json")))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # "[SEP]" in a step is text
    return lambda text: tokenizer.encode(text).ids


def pieces(text: str, tokenize: Tokenize, limit: int) -> list[list[int]]:
    """Token ids of the text, halved between words until every piece fits."""
    ids = tokenize(text)
    if len(ids) <= limit:
        return [ids]
    middle = text.rfind(" ", len(text) // 4 + 1, len(text) // 2 + 1)
    middle = middle if middle > 0 else len(text) // 2
    return pieces(text[:middle], tokenize, limit) + pieces(text[middle:].lstrip(), tokenize, limit)


def embed(texts: Sequence[str], tokenize: Tokenize, limit: int, encode: Encode) -> np.ndarray:
    split = {text: [tuple(ids) for ids in pieces(text, tokenize, limit)] for text in set(texts)}
    distinct = sorted({ids for parts in split.values() for ids in parts}, key=lambda ids: (len(ids), ids))
    vectors: dict[tuple[int, ...], np.ndarray] = {}
    for batch in batched(distinct, BATCH):
        vectors.update(zip(batch, unit(encode([list(ids) for ids in batch])), strict=True))
    means = {text: unit(np.sum([len(ids) * vectors[ids] for ids in parts], axis=0)) for text, parts in split.items()}
    return np.array([means[text] for text in texts], np.float32)


def build_caption_encoder(weights: Weights) -> "nn.Module":
    from stepalign.networks.encoders.text_towers import CaptionEncoder

    return CaptionEncoder(weights.path)


def build_sentence_encoder(weights: Weights, first_token_pools: bool) -> "nn.Module":
    from stepalign.networks.encoders.text_towers import SentenceEncoder

    return SentenceEncoder(weights.path, first_token_pools)


@cache
def caption_encoder(weights: Weights, runtime: Runtime) -> Encode:
    table = safe_open(part_of(weights, "model.safetensors"), "numpy").get_slice(
        "text_model.embeddings.token_embedding.weight"
    )
    padding = caption_tokenizer(weights).pad_id()
    network = load_network(
        build_caption_encoder, weights, (2, CAPTION_TOKENS, table.get_shape()[1]), runtime, np.float32
    )

    def encode(batch: list[list[int]]) -> np.ndarray:
        padded = [ids + [padding] * (CAPTION_TOKENS - len(ids)) for ids in batch]
        rows = {token: table[token : token + 1][0] for token in set().union(*padded)}
        return network(np.array([[rows[token] for token in ids] for ids in padded], np.float32))

    return encode


@cache
def sentence_encoder(weights: Weights, runtime: Runtime) -> Encode:
    pooling = read_json(weights, "1_Pooling/config.json")
    first_token_pools = bool(pooling.get("pooling_mode_cls_token"))
    if not (first_token_pools or pooling.get("pooling_mode_mean_tokens")) or any(weights.path.glob("*_Dense")):
        raise InputError(f"{weights.name}: only sentence models that end in mean or first-token pooling are supported")
    build = partial(build_sentence_encoder, first_token_pools=first_token_pools)
    network = load_network(build, weights, (2, 8), runtime, np.int64, free_axes=(0, 1))

    def encode(batch: list[list[int]]) -> np.ndarray:
        longest = max(map(len, batch))
        return network(np.array([ids + [-1] * (longest - len(ids)) for ids in batch], np.int64))

    return encode


def embed_captions(texts: Sequence[str], weights: Weights, runtime: Runtime) -> np.ndarray:
    """In the space of the frame embeddings. SigLIP 2 was trained on lower-case text."""
    return embed(
        [text.lower() for text in texts],
        caption_tokenizer(weights).encode,
        CAPTION_TOKENS,
        caption_encoder(weights, runtime),
    )


def kept_captions(texts: Sequence[str], weights: Weights, runtime: Runtime) -> np.ndarray:
    """For texts that every project needs: they are embedded once on a machine."""
    key = digest([texts, weights.identity, str(runtime), code_digest(Path(__file__))])

    def keep(path: Path) -> None:
        write_tensors(path, {"vectors": embed_captions(texts, weights, runtime)})

    return read_tensors(build_once(cache_dir() / "captions" / f"{key}.safetensors", keep))["vectors"]


def embed_sentences(texts: Sequence[str], weights: Weights, runtime: Runtime) -> np.ndarray:
    limit = read_json(weights, "sentence_bert_config.json")["max_seq_length"]
    return embed(texts, sentence_tokenizer(weights), limit, sentence_encoder(weights, runtime))


def logit_scale(weights: Weights) -> float:
    """SigLIP's log-odds that a caption fits an image are this times their cosine, plus a constant."""
    with safe_open(part_of(weights, "model.safetensors"), "numpy") as file:
        return float(np.exp(file.get_tensor("logit_scale").item()))
