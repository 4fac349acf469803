"""The decoder's model of a video: a hidden semi-Markov model, with Erlang durations and the written order as a prior.

A step is PHASES states in a row, so the model is an ordinary chain and inference is linear in the video's length.
Progress g means that step g was the last one done, and 0 that none was. Each progress has a pause of its own, so that
background remembers how far the work has come.
"""

from dataclasses import dataclass

import numpy as np

from stepalign.core.spans import BACKGROUND
from stepalign.evidence.table import Evidence

PHASES = 2
MAX_LOG_ODDS = 30
CUT_SHORT = 1e-9
"""The chance of ending in a state that should have been followed by another."""


@dataclass(frozen=True)
class VideoConstants:
    deviation: float = 0.05
    """Beside going on to the next step: the odds of a skip, a swap, a return to the step before, or a resumption."""
    unfinished: float = 0.5
    """The odds that a video ends before the last step."""
    pause: float = 0.5
    """The chance of a pause before a step, and its expected duration as a part of a step's."""
    boundary: float = 1.0
    """What one standard deviation of change in the picture adds to the log-odds that a step or a pause begins."""
    self_training: float = 12.0
    """The weight of what the recipe's other videos say of a frame."""


class SemiMarkov:
    """For one video. With `order` 0, all orders of the steps are alike.

    Each state is left for its target: another state, or a junction. Each junction leads to the entries, by `moves`.
    """

    def __init__(self, evidence: Evidence, constants: VideoConstants, order: float = 1) -> None:
        c, count = constants, evidence.scores.shape[1]
        steps, progress = np.arange(1, count + 1), np.arange(count + 1)
        # A step runs as usual, or in a swap: ahead of the step before it, or behind the step after it.
        runs = np.concatenate([steps, steps[1:], steps[:-1]])
        self.step = np.concatenate([np.repeat(runs, PHASES), np.full_like(progress, BACKGROUND)])
        usual, ahead, behind = np.split(PHASES * np.arange(len(runs)), [count, 2 * count - 1])
        pauses, states = PHASES * len(runs) + progress, len(self.step)
        after_work, after_pause = states + progress, states + count + 1 + progress

        self.target = np.arange(states) + 1
        self.target[usual + PHASES - 1] = after_work[1:]
        self.target[ahead + PHASES - 1] = behind
        self.target[behind + PHASES - 1] = after_work[2:]
        self.target[pauses] = after_pause
        self.entries = np.concatenate([usual, ahead, pauses])
        onward, resuming = (transitions(count, c.deviation, order, resume) for resume in (False, True))
        stay = np.eye(count + 1)
        self.moves = np.block([[(1 - c.pause) * onward, c.pause * stay], [resuming, 0 * stay]])

        self.seconds, self.weight, expected_s = evidence.active_s, evidence.weight, evidence.step_s
        self.rate = 1 / np.append(c.pause * expected_s.mean(), expected_s / PHASES)[self.step]
        endings = np.append(np.full(count, c.unfinished / count), 1) ** order
        self.last = self.rate * np.concatenate([np.zeros(states), endings, endings])[self.target]
        self.boundary = np.exp(c.boundary * (0 * self.seconds if evidence.change is None else evidence.change))
        self.boundary /= self.boundary.mean()

    def posterior(self, scores: np.ndarray) -> np.ndarray:
        """Segments by (background, step 1, step 2, ...): the probability of each, given the whole video."""
        logs = np.column_stack([np.zeros(len(scores)), scores * self.weight[:, None]])
        likelihood = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -MAX_LOG_ODDS))
        states, size = len(self.step), len(self.step) + len(self.moves)
        forward, belief = np.empty((len(scores), states)), np.zeros(states)
        belief[self.entries] = self.moves[0]
        for index in range(len(scores)):
            if index:
                leaving = belief * self.hazard(index)
                arriving = np.bincount(self.target, leaving, size)
                belief += arriving[:states] - leaving
                belief[self.entries] += self.boundary[index] * (arriving[states:] @ self.moves)
            belief *= likelihood[index, self.step]
            belief /= belief.sum()
            forward[index] = belief
        posterior, later = np.empty_like(likelihood), self.last / self.last.sum() + CUT_SHORT
        for index in reversed(range(len(scores))):
            posterior[index] = np.bincount(self.step, forward[index] * later)
            later = later * likelihood[index, self.step]
            beyond = np.concatenate([later, self.boundary[index] * (self.moves @ later[self.entries])])
            later += self.hazard(index) * (beyond[self.target] - later)
            later /= later.sum()
        return posterior / posterior.sum(axis=1, keepdims=True)

    def hazard(self, index: int) -> np.ndarray:
        """The chance of leaving each state just before this segment."""
        exposure = self.seconds[index] * self.rate
        return exposure / (1 + exposure)


def transitions(count: int, deviation: float, order: float, resume: bool) -> np.ndarray:
    """From each progress to each step, and then to each swap. After the last step, nothing is likely."""
    progress = np.arange(count + 1)[:, None]
    ahead = np.arange(1, count + 1) - progress
    near = np.where(ahead > 0, deviation ** np.maximum(ahead - 1, 0), deviation * 0.5 ** np.abs(ahead))
    # Any step may follow. A late start and a return are one deviation, and a leap over several steps is two.
    far = np.where((ahead > 0) & (progress > 0), deviation**2, deviation) / count
    to_steps = (near + far) ** order * (resume | (ahead != 0))
    odds = np.hstack([to_steps, order * deviation * (ahead[:, 1:] == 2)])
    return odds / np.maximum(odds.sum(axis=1, keepdims=True), 1)
