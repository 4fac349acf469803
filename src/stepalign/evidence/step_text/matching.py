"""Evidence from pixels, as docs/method.md defines it. No score depends on the level of a scene or a model."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stepalign.core.store import open_store
from stepalign.evidence import signals
from stepalign.evidence.step_text.captions import Captions
from stepalign.evidence.table import FRAMES, NEUTRAL_PROMINENCE, Evidence, frame_edges

READING_RATE = 10
"""Characters a second. Steps are not expected to be done in less time than it takes to read them out."""
LEAST_ACTIVITY = 0.02
CLEAR_LEAD = 5
"""In standard deviations. More counts as this, so that one unmistakable step does not make the others look idle."""


@dataclass(frozen=True)
class FrameConstants:
    gain: float = 2.0
    """Of the text's scores, for each observation."""
    common: float = 0.5
    """The weight of what all steps' scores have in common, which tells work from background."""
    level: float = 0.25
    """The weight of a step's mean score beside the others', which tells whether it is in the video at all."""
    noise: float = 1.0
    """The variance between the steps' scores at which the text counts half."""
    idle: float = 2.0
    """The weight of the log of the activity."""
    pace: float = 0.7
    """A step's expected duration, as a part of an equal share of the active time. Pauses have the rest."""


CONSTANTS = FrameConstants()


@dataclass(frozen=True)
class Frames:
    """One video's sampled frames."""

    edges_s: np.ndarray
    embeddings: np.ndarray
    focus: np.ndarray
    pixel_change: np.ndarray

    @classmethod
    def read(cls, path: Path | str) -> "Frames":
        """In a store that has only `embedding`, that is the focus too, and no time counts as still."""
        with open_store(path) as store:
            edges_s = frame_edges(store["time_s"][:], store.attrs["duration_s"])
            whole = store["embedding"][:]
            return cls(edges_s, whole, store.get("focus", whole)[:], store.get("pixel_change", np.zeros(len(whole)))[:])


@dataclass(frozen=True)
class Matches:
    """One video compared with the steps."""

    unscored: Evidence
    """With all that needs no constants."""
    centred: np.ndarray
    """Frames by steps: the whitened log-odds of each frame's focus, less their mean over the active time."""
    levels: np.ndarray
    """Of each step: the mean of its log-odds, less that of all steps."""
    reading_s: float
    """Of the mean step."""


def match(video: Frames, captions: Captions) -> Matches:
    edges_s, seconds = video.edges_s, np.diff(video.edges_s)
    own, chance = (signals.smoothed(video.embeddings @ each.T, edges_s) for each in (captions.steps, captions.everyday))
    on_task = 1 - captions.specificity.mean() * (1 - task_presence(standardised(own.max(axis=1), chance.T)))
    activity = np.maximum(on_task * signals.movement(video.pixel_change, edges_s), LEAST_ACTIVITY)
    prominence = standardised(own.max(axis=0), chance.max(axis=0))
    features = signals.appearance(video.embeddings)
    unscored = Evidence(
        edges_s[:-1],
        edges_s[1:],
        scores=np.zeros((len(seconds), 0)),
        weight=np.ones(len(seconds)),
        features=features,
        source=FRAMES,
        change=signals.change(features, edges_s),
        activity=activity,
        prominence=or_neutral(prominence, captions.specificity),
        relevance=np.array(relevance(prominence, captions.specificity)),
    )
    mean = (activity * seconds / (activity @ seconds) @ video.focus).astype(np.float32)
    centred = (video.focus - mean) @ (signals.whitening(video.focus) @ captions.steps.T)
    levels = captions.steps @ mean
    return Matches(unscored, centred, levels - levels.mean(), captions.characters / READING_RATE)


def standardised(values: np.ndarray, by_chance: np.ndarray) -> np.ndarray:
    return (values - np.median(by_chance, axis=0)) / (by_chance.std(axis=0) + 1e-6)


def task_presence(lead: np.ndarray) -> np.ndarray:
    """1 where the best step leads everyday instructions by half as much as it ever does, and 0 by a quarter."""
    return np.clip(4 * lead / np.clip(lead.max(), 1e-6, CLEAR_LEAD) - 1, 0, 1)


def or_neutral(prominence: np.ndarray, specificity: np.ndarray) -> np.ndarray:
    """A step that says nothing cannot be seen to be there, nor to be absent."""
    return specificity * prominence + (1 - specificity) * NEUTRAL_PROMINENCE


def relevance(prominence: np.ndarray, specificity: np.ndarray) -> np.ndarray:
    """Half way between the mean step and the most prominent, so that an excerpt of a long recipe is still relevant."""
    weights = (specificity + 1e-6) / (specificity.max() + 1e-6)
    return or_neutral((np.average(prominence, weights=weights) + (weights * prominence).max()) / 2, specificity.max())


def frame_evidence(matches: Matches, constants: FrameConstants = CONSTANTS) -> Evidence:
    c, evidence, count = constants, matches.unscored, len(matches.levels)
    assert evidence.activity is not None
    common = matches.centred.mean(axis=1, keepdims=True)
    contrast = matches.centred - common + c.level * matches.levels
    squares = (contrast**2).sum(axis=1) / (count - 1) if count > 1 else common[:, 0] ** 2
    variance = np.average(squares, weights=evidence.active_s)
    scores = c.gain * variance / (variance + c.noise) * (contrast + c.common * common)
    share_s = evidence.active_s.sum() / count
    return replace(
        evidence,
        scores=scores + c.idle * np.log(evidence.activity)[:, None],
        # Neighbouring frames err alike, and more of them do in slow work.
        weight=np.minimum(evidence.seconds / np.sqrt(share_s), 1),
        expected_s=np.full(count, c.pace * max(share_s, matches.reading_s)),
    )
