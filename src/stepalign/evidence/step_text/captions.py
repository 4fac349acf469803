"""A recipe's steps as vectors to compare frames with, and everyday instructions as their yardstick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stepalign.core.vectors import unit
from stepalign.evidence.step_text.everyday import EVERYDAY

PROMPTS = ("{}", "close-up of hands as they {}")
YARDSTICK = ("", *EVERYDAY)
VAGUE, SPECIFIC = 0.5, 0.75
"""Distances from the empty caption, as parts of the mean distance of an everyday instruction."""

Embed = Callable[[list[str]], np.ndarray]


def prompted(texts: Sequence[str], embed: Embed, prompts: Sequence[str] = PROMPTS) -> np.ndarray:
    vectors = embed([prompt.format(text) for prompt in prompts for text in texts])
    return vectors.reshape(len(prompts), len(texts), -1).mean(axis=0)


@dataclass(frozen=True)
class Captions:
    """The product of one of the vectors with an embedding is the model's log-odds, but for a constant."""

    steps: np.ndarray
    everyday: np.ndarray
    specificity: np.ndarray
    """Of each step: 0 for a text such as "Step 3", which means nothing to the model, and 1 for a usual instruction."""
    characters: float
    """In the mean step."""

    @classmethod
    def of(cls, steps: Sequence[str], embed: Embed, embed_yardstick: Embed, scale: float) -> "Captions":
        vectors, yardstick = prompted(steps, embed), prompted(YARDSTICK, embed_yardstick)
        own, usual = (1 - unit(each) @ unit(yardstick[0]) for each in (vectors, yardstick[1:]))
        specificity = np.interp(own / max(usual.mean(), 1e-6), [VAGUE, SPECIFIC], [0, 1])
        return cls(scale * vectors, scale * yardstick[1:], specificity, sum(map(len, steps)) / len(steps))
