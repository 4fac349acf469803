"""A hidden Markov chain over steps, in which the written order is a preference.

There are two states a step: doing it, and background after it. Background so remembers how far the work has come.
"""

import numpy as np

CHANGE, PAUSE, RESUME = 0.12, 0.1, 0.25


def jumps(steps: int) -> np.ndarray:
    """Where the work goes when it leaves a step: most likely to the next, possibly anywhere."""
    ahead = np.arange(steps) - np.arange(steps)[:, None]
    odds = np.where(ahead > 0, 0.4 ** (np.abs(ahead) - 1), 0.15 * 0.6 ** (np.abs(ahead) - 1)) + 0.02
    return odds / odds.sum(axis=1, keepdims=True)


def posterior(scores: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Segments by (background, step 1, step 2, ...): the probability of each, given the whole recording."""
    count, steps = scores.shape
    onward = (1 - CHANGE) * np.eye(steps) + CHANGE * jumps(steps)
    moves = np.block([[(1 - PAUSE) * onward, PAUSE * np.eye(steps)], [RESUME * onward, (1 - RESUME) * np.eye(steps)]])
    logs = np.hstack([scores, np.zeros_like(scores)]) * weight[:, None]
    likelihood = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -50))
    forward = np.empty_like(likelihood)
    belief = np.tile(0.5 ** np.arange(steps) + 0.05, 2)
    for index in range(count):
        belief = (belief + weight[index] * (belief @ moves - belief)) * likelihood[index]
        forward[index] = belief = belief / belief.sum()
    later = np.ones(2 * steps)
    for index in reversed(range(count)):
        forward[index] *= later
        later = later * likelihood[index]
        later += weight[index] * (moves @ later - later)
        later /= later.sum()
    forward /= forward.sum(axis=1, keepdims=True)
    return np.hstack([forward[:, steps:].sum(axis=1, keepdims=True), forward[:, :steps]])
