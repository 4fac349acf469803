"""Deep Action Proposals (Escorcia et al. 2016): an LSTM reads a window of C3D clips and gives K scored segments."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from sklearn.cluster import KMeans
from torch import nn

from stepalign.config.paper_networks import Daps
from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.networks.training import Task, shuffled_batches
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments import action_runs, bounds, iou, suppress

MATCH_IOU = 0.5
WINDOWS_AT_ONCE = 256


@dataclass(frozen=True)
class Clips:
    """A video's C3D features after PCA. Clip i stands for the time from `edges_s[i]` to `edges_s[i + 1]`."""

    features: np.ndarray
    edges_s: np.ndarray

    @classmethod
    def centred_on(cls, features: np.ndarray, centres_s: np.ndarray, duration_s: float) -> "Clips":
        return cls(features, np.concatenate([[0], (centres_s[1:] + centres_s[:-1]) / 2, [duration_s]]))

    def windows(self, settings: Daps) -> np.ndarray:
        """Rows of (first clip, stop clip). A short video is one short window."""
        size = min(settings.window_clips, len(self.features))
        last = len(self.features) - size
        return np.append(np.arange(0, last, settings.stride_clips), last)[:, None] + [0, size]

    def binned(self, windows: np.ndarray, bins: int) -> np.ndarray:
        """(windows, bins, features): means over equal parts of each window, which may be parts of a clip."""
        size = windows[0, 1] - windows[0, 0]
        return _shares(size, bins) @ self.features[windows[:, :1] + np.arange(size)]


@cache
def _shares(clips: int, bins: int) -> np.ndarray:
    """(bins, clips): the share of each bin that each clip fills."""
    cuts = np.linspace(0, clips, bins + 1)
    return (np.diff((cuts[:, None] - np.arange(clips)).clip(0, 1), axis=0) * bins / clips).astype(np.float32)


class DapsNetwork(nn.Module):
    """Segments are (centre, length) as fractions of the window."""

    def __init__(self, width: int, anchors: np.ndarray, hidden_units: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, hidden_units, batch_first=True)
        self.location = nn.Linear(hidden_units, anchors.size)
        self.confidence = nn.Linear(hidden_units, len(anchors))
        with torch.no_grad():
            self.lstm.get_parameter("bias_hh_l0")[hidden_units : 2 * hidden_units] = 5  # the forget gate starts open
            self.location.weight.zero_()
            self.location.bias.copy_(torch.as_tensor(anchors).flatten())

    def forward(self, bins: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """(windows, bins, features) to (windows, K, 2) segments and (windows, K) logits."""
        last = self.lstm(nn.functional.normalize(bins, dim=2))[0][:, -1]
        return self.location(last).unflatten(1, (-1, 2)), self.confidence(last)


def daps_task(videos: Sequence[Clips], actions: Sequence[Sequence[Span]], settings: Daps) -> Task[Any]:
    """Training in which each anchor learns whether a true segment matches it, and where that segment is."""
    windows, inside = [], []
    for video, spans in zip(videos, actions, strict=True):
        true = bounds(action_runs(spans))
        for window in video.windows(settings):
            start_s, end_s = video.edges_s[window]
            fractions = (true - start_s) / (end_s - start_s)
            windows.append((video, window[None]))
            inside.append(fractions[(fractions[:, 0] >= 0) & (fractions[:, 1] <= 1)])
    anchors = _anchors(np.concatenate(inside), settings.anchors, settings.seed)
    matched, places = (np.stack(part) for part in zip(*(_match(anchors, true) for true in inside), strict=True))
    positive_share = float(matched.mean())

    def load(rows: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        bins = [video.binned(window, settings.bins) for video, window in (windows[row] for row in rows)]
        return np.concatenate(bins), matched[rows], places[rows]

    def loss(model: DapsNetwork, bins: torch.Tensor, wanted: torch.Tensor, where: torch.Tensor) -> torch.Tensor:
        segments, logits = model(bins)
        balance = 0.5 / torch.where(wanted, positive_share, 1 - positive_share)
        misplaced = (segments - where)[wanted].square().sum() / wanted.sum().clamp(min=1)
        misjudged = nn.functional.binary_cross_entropy_with_logits(logits, wanted.float(), balance)
        return settings.location_weight * misplaced + misjudged

    return Task(
        build=lambda: DapsNetwork(videos[0].features.shape[1], anchors, settings.hidden_units),
        optimiser=lambda model: torch.optim.RMSprop(model.parameters(), settings.learning_rate, alpha=0.9),
        plan=lambda rng: shuffled_batches(len(windows), settings.batch_size, rng),
        load=load,
        loss=loss,
        rate=lambda done: 1 - done,
        clip_norm=10,
    )


def _centre_and_length(segments: np.ndarray) -> np.ndarray:
    return segments @ np.array([[0.5, -1], [0.5, 1]])


def _start_and_end(segments: np.ndarray) -> np.ndarray:
    return segments @ np.array([[1, 1], [-0.5, 0.5]])


def _anchors(true: np.ndarray, count: int, seed: int) -> np.ndarray:
    if not len(true):
        raise InputError("no action of the training videos fits inside a window; raise daps.window_clips")
    points = _centre_and_length(true).round(4)
    return KMeans(min(count, len(np.unique(points, axis=0))), random_state=seed).fit(points).cluster_centers_


def _match(anchors: np.ndarray, true: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which anchors match a true segment of one window, and the best such segment for each."""
    if not len(true):
        return np.zeros(len(anchors), bool), anchors.astype(np.float32)
    overlap = iou(_start_and_end(anchors), true)
    return overlap.max(1) > MATCH_IOU, _centre_and_length(true)[overlap.argmax(1)].astype(np.float32)


@torch.no_grad()
def propose(model: DapsNetwork, video: Clips, settings: Daps) -> list[Span]:
    """The segments of all windows that survive non-maximum suppression, however unsure."""
    windows = video.windows(settings)
    candidates, confidence = [], []
    for some in np.array_split(windows, -(-len(windows) // WINDOWS_AT_ONCE)):
        segments, logits = model(torch.from_numpy(video.binned(some, settings.bins)).to(model.location.bias.device))
        start_s, end_s = video.edges_s[some].T[:, :, None, None]
        fractions = _start_and_end(segments.cpu().numpy()).clip(0, 1)
        candidates.append((start_s + fractions * (end_s - start_s)).reshape(-1, 2))
        confidence.append(logits.double().sigmoid().flatten().cpu().numpy())
    return suppress(np.concatenate(candidates), np.concatenate(confidence), settings.nms_iou)


def confident(spans: Sequence[Span], threshold: float) -> list[Span]:
    return [span for span in spans if span.confidence >= threshold]


def fit_threshold(actions: dict[str, list[Span]], proposed: dict[str, list[Span]]) -> float:
    """The confidence with the best F1, averaged over Table 1's IoUs, on the videos in `actions`."""

    def mean_f1(threshold: float) -> float:
        kept = {video: confident(proposed[video], threshold) for video in actions}
        return float(np.mean([row["f1"] for row in score_proposals(actions, kept)]))

    # Even steps in log odds, since a trained network's confidences crowd near 0 and 1.
    thresholds = 1 / (1 + np.exp(-np.linspace(-6, 6, 25)))
    return float(max(sorted(thresholds, key=lambda threshold: abs(threshold - 0.5)), key=mean_f1))
