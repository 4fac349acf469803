"""The decoder's model of a segments table: a hidden Markov chain, in which the written order is a preference.

There are two states a step: doing it, and background after it. Background so remembers how far the work has come.
The chain's clock counts observations (see evidence.table), so that many short rows weigh as much as a long one.
"""

from dataclasses import dataclass

import numpy as np

MAX_LOG_ODDS = 30
USUAL_PACE = 10
"""Observations a step, at which the odds of ChainConstants hold as written."""


@dataclass(frozen=True)
class ChainConstants:
    """benchmarks/accuracy/tune_tables.py fits them."""

    change: float = 0.291
    """The odds of going on to another step after one observation."""
    change_after_pause: float = 0.772
    pause: float = 0.219
    resume: float = 0.485
    pace: float = 0.885
    """The power of the pace by which the odds of a change fall, and those of a pause rise."""
    skip: float = 0.148
    """Beside the next step: the odds of the one after it. Each further step multiplies them again."""
    back: float = 0.0571
    anywhere: float = 0.0246
    late_start: float = 0.368
    """The odds of starting one step later."""
    early_end: float = 0.16
    """The odds of ending one step earlier."""
    spread: float = 0.238
    """How far a step strays from its place in the recipe, as a share of the recording."""
    out_of_place: float = 0.0245
    """The least that straying can leave of a step's odds."""


class Chain:
    """For one recording. With `order` 0, all orders of the steps are alike."""

    def __init__(self, steps: int, weight: np.ndarray, constants: ChainConstants, order: float = 1) -> None:
        c, self.weight = constants, weight.astype(float)
        total = max(self.weight.sum(), 1e-6)
        slowness = (total / steps / USUAL_PACE) ** c.pace
        pause, resume = chance(c.pause * min(slowness, 1)), chance(c.resume)
        onward, stay = jumps(steps, c, order), np.eye(steps)
        change, change_after_pause = chance(c.change / slowness), chance(c.change_after_pause / slowness)
        self.moves = np.block(
            [
                [(1 - pause) * (stay + change * (onward - stay)), pause * stay],
                [resume * (stay + change_after_pause * (onward - stay)), (1 - resume) * stay],
            ]
        )
        first = (c.late_start ** np.arange(steps) + c.anywhere) ** order
        self.first = np.concatenate([resume * first, pause * first])
        self.last = np.tile((c.early_end ** np.arange(steps)[::-1] + c.anywhere) ** order, 2)
        progress = (np.cumsum(self.weight) - self.weight / 2) / total
        strayed = (progress[:, None] - (np.arange(steps) + 0.5) / steps) / c.spread
        place = (np.exp(-(strayed**2) / 2) + c.out_of_place) ** order
        self.place = np.log(place / place.mean(axis=1, keepdims=True))

    def posterior(self, scores: np.ndarray) -> np.ndarray:
        """Segments by (background, step 1, step 2, ...): the probability of each, given the whole recording."""
        count, steps = scores.shape
        logs = (scores + self.place) * self.weight[:, None]
        best = np.maximum(logs.max(axis=1, keepdims=True), 0)
        likelihood = np.empty((count, 2 * steps))
        likelihood[:, :steps] = np.exp(np.maximum(logs - best, -MAX_LOG_ODDS))
        likelihood[:, steps:] = np.exp(np.maximum(-best, -MAX_LOG_ODDS))
        states = forward_backward(likelihood, self.weight, self.moves, self.first, self.last)
        return np.hstack([states[:, steps:].sum(axis=1, keepdims=True), states[:, :steps]])


def chance(odds: float) -> float:
    return odds / (1 + odds)


def jumps(steps: int, c: ChainConstants, order: float) -> np.ndarray:
    """Where the work goes when it leaves a step: most likely to the next, possibly anywhere."""
    ahead = np.arange(steps) - np.arange(steps)[:, None]
    odds = (np.where(ahead > 0, 1, c.back) * c.skip ** np.maximum(np.abs(ahead) - 1, 0) + c.anywhere) ** order
    np.fill_diagonal(odds, steps == 1)
    return odds / odds.sum(axis=1, keepdims=True)


def forward_backward(
    likelihood: np.ndarray, weight: np.ndarray, moves: np.ndarray, first: np.ndarray, last: np.ndarray
) -> np.ndarray:
    """Before a segment that is part of an observation, the chain makes that part of a move."""
    states = np.empty_like(likelihood)
    belief = first
    for index, part in enumerate(weight):
        if index:
            belief = belief + part * (belief @ moves - belief)
        belief = belief * likelihood[index]
        states[index] = belief = belief / belief.sum()
    later = last
    for index in reversed(range(len(weight))):
        states[index] *= later
        later = later * likelihood[index]
        later += weight[index] * (moves @ later - later)
        later /= later.sum()
    return states / states.sum(axis=1, keepdims=True)
