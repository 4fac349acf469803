"""Evidence from pixels: SigLIP's log-odds that a step describes a frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stepalign.common.store import open_store
from stepalign.evidence.table import FRAMES, Evidence, frame_edges, weight_of

PROMPTS = ("{}", "this is a photo of {}.", "a first-person photo of hands doing this: {}.")
BEST_S = 5.0
"""A video's best match with the recipe is taken over this much time, so that one odd frame does not decide it."""

Embed = Callable[[list[str]], np.ndarray]


@dataclass(frozen=True)
class FrameConstants:
    """Levels are in SigLIP's log-odds. benchmarks/accuracy/tune.py fits them."""

    gain: float = 1.22
    margin: float = 2.48
    """How far a match must stand above the step's usual level to be as likely as background."""
    centring: float = 0.66
    """The part of a step's usual level that is taken off: some texts fit every frame a little."""
    usual_level: float = -8.9
    """What a step's usual level is taken to be, until the footage shows otherwise."""
    usual_s: float = 21.7
    """That guess counts as much as this much footage."""
    usual_ceiling: float = -2.96
    """Better matches raise the usual level no further, so that a step that fills a video is still found."""
    any_step: float = 0.577
    """A frame that fits all the steps well is less likely to be background."""
    frame_level: float = -6.68
    frame_penalty: float = 2.69
    """For each unit by which a frame's match, with nothing taken off, falls short of `frame_level`."""
    video_level: float = -3.24
    video_penalty: float = 1.91
    """For each unit by which a video's best match falls short of `video_level`: it may show something else."""


CONSTANTS = FrameConstants()


@dataclass(frozen=True)
class Frames:
    """One video's sampled frames."""

    edges_s: np.ndarray
    embeddings: np.ndarray

    @classmethod
    def read(cls, path: Path | str) -> "Frames":
        with open_store(path) as store:
            return cls(frame_edges(store["time_s"][:], store.attrs["duration_s"]), store["embedding"][:])


def step_vectors(steps: Sequence[str], embed: Embed) -> np.ndarray:
    vectors = embed([prompt.format(step) for prompt in PROMPTS for step in steps])
    return vectors.reshape(len(PROMPTS), len(steps), -1).mean(axis=0)


def match(video: Frames, steps: np.ndarray, scale: float, bias: float) -> np.ndarray:
    """Frames by steps."""
    return scale * (video.embeddings @ steps.T) + bias


def appearances(videos: Sequence[Frames]) -> list[np.ndarray]:
    """What sets each frame apart from the mean frame of all the videos."""
    mean = np.mean([video.embeddings.mean(axis=0, dtype=np.float32) for video in videos], axis=0)
    centred = (video.embeddings - mean for video in videos)
    return [(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)).astype(np.float16) for rows in centred]


def best_match(matches: np.ndarray, seconds: np.ndarray) -> float:
    best = matches.max(axis=1)
    ranked = np.argsort(-best)
    top = ranked[: np.searchsorted(np.cumsum(seconds[ranked]), min(BEST_S, seconds.sum() / 4)) + 1]
    return float(best[top].mean())


def frame_evidence(
    videos: Sequence[Frames],
    matches: Sequence[np.ndarray],
    features: Sequence[np.ndarray] | None = None,
    constants: FrameConstants = CONSTANTS,
) -> list[Evidence]:
    """For videos of one recipe, which share their estimate of each step's usual level."""
    c = constants
    seconds = [np.diff(video.edges_s) for video in videos]
    seen = sum(each_s @ np.minimum(each, c.usual_ceiling) for each_s, each in zip(seconds, matches, strict=True))
    usual = (seen + c.usual_s * c.usual_level) / (sum(each_s.sum() for each_s in seconds) + c.usual_s)
    evidence = []
    for index, (video, each_s, absolute) in enumerate(zip(videos, seconds, matches, strict=True)):
        relative = absolute - c.centring * (usual - c.usual_level) - c.usual_level
        relative += c.any_step * relative.sum(axis=1, keepdims=True) / (relative.shape[1] + 2)
        scores = c.gain * (relative - c.margin)
        scores -= c.frame_penalty * np.maximum(c.frame_level - absolute, 0)
        scores -= c.video_penalty * max(c.video_level - best_match(absolute, each_s), 0)
        looks = features[index] if features else None
        evidence.append(Evidence(video.edges_s[:-1], video.edges_s[1:], scores, weight_of(each_s), looks, FRAMES))
    return evidence
