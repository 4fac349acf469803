"""Where in a frame the work is: near the middle, and where the picture is not as it usually is."""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import isqrt
from operator import add

import numpy as np

from stepalign.core.streams import batched
from stepalign.core.vectors import unit

CENTRE, SPREAD = (0.5, 0.55), 0.25
"""Of a Gaussian, in frame widths and heights."""
NOVELTY = 0.75
"""What one standard deviation of novelty adds to a patch's attention logit."""
BLOCK = 240
"""Frames whose tokens are held at once. What is usual is taken from a frame's block and the one before."""


def with_focus(frames: Iterable[tuple[float, np.ndarray]]) -> Iterator[tuple[float, np.ndarray]]:
    """Give each frame's patch tokens one more column: the bias on the attention to each."""
    earlier: np.ndarray | float = 0
    for block in batched(frames, BLOCK):
        total = reduce(add, (unit(tokens) for _, tokens in block))
        usual, earlier = unit(total + earlier), total
        centrality = central_bias(isqrt(len(usual)))
        while block:
            time_s, tokens = block.pop(0)
            likeness = np.einsum("pw,pw->p", unit(tokens), usual)
            novelty = (likeness.mean() - likeness) / (likeness.std() + 1e-3)
            yield time_s, np.column_stack([tokens, centrality + NOVELTY * novelty])


def central_bias(side: int) -> np.ndarray:
    y, x = (np.indices((side, side)).reshape(2, -1) + 0.5) / side
    return (-((x - CENTRE[0]) ** 2 + (y - CENTRE[1]) ** 2) / (2 * SPREAD**2)).astype(np.float32)
