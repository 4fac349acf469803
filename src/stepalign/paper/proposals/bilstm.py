"""The paper's proposal network: a one-layer BiLSTM that says of each frame whether it shows an action."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import torch
from torch import nn

from stepalign.config.paper_networks import Bilstm
from stepalign.core.spans import Span, owners
from stepalign.networks.training import Task, shuffled_batches
from stepalign.paper.proposals.segments import likely_runs
from stepalign.paper.scaling import evenly, mean_and_spread

SCALING_WINDOWS = 200
LIMIT = 10.0  # in standard deviations; a unit that was almost silent in training must not swamp the others
PADDING = -1.0


class Features(Protocol):
    """A video's features, one row a frame, read a piece at a time."""

    @property
    def times_s(self) -> np.ndarray: ...
    @property
    def duration_s(self) -> float: ...
    def read(self, start: int, stop: int) -> np.ndarray: ...


class BilstmNetwork(nn.Module):
    mean: torch.Tensor
    spread: torch.Tensor

    def __init__(self, mean: np.ndarray, spread: np.ndarray, hidden_units: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.as_tensor(mean))
        self.register_buffer("spread", torch.as_tensor(spread))
        self.lstm = nn.LSTM(len(mean), hidden_units, batch_first=True, bidirectional=True)
        self.head = nn.Linear(2 * hidden_units, 1)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """(windows, frames, features) to (windows, frames) logits."""
        scaled = (features - self.mean).div_(self.spread).clamp_(-LIMIT, LIMIT)
        return self.head(self.lstm(scaled)[0])[..., 0]


def bilstm_task(videos: Sequence[Features], actions: Sequence[Sequence[Span]], settings: Bilstm) -> Task[Any]:
    """Training on windows read from the stores; an epoch covers every frame, cut at a new offset."""
    size = settings.window_frames
    targets = [owners(list(spans), video.times_s) >= 0 for video, spans in zip(videos, actions, strict=True)]

    def windows(offset: int) -> np.ndarray:
        """Rows of (video, first frame, stop frame)."""
        return np.array(
            [
                (video, first, min(first + size, len(frames)))
                for video, frames in enumerate(targets)
                for first in np.unique(np.arange(-offset, len(frames), size).clip(0, max(len(frames) - size, 0)))
            ]
        )

    sample = windows(0)
    sample = sample[evenly(len(sample), SCALING_WINDOWS)]
    mean, spread = mean_and_spread(videos[video].read(first, stop) for video, first, stop in sample)

    def plan(rng: np.random.Generator) -> list[np.ndarray]:
        cut = windows(int(rng.integers(size)))
        return [cut[rows] for rows in shuffled_batches(len(cut), settings.batch_size, rng)]

    def load(batch: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        longest = (batch[:, 2] - batch[:, 1]).max()
        features = np.empty((len(batch), longest, len(mean)), np.float32)
        wanted = np.full((len(batch), longest), PADDING, np.float32)
        for row, (video, first, stop) in enumerate(batch):
            features[row, : stop - first] = videos[video].read(first, stop)
            features[row, stop - first :] = mean
            wanted[row, : stop - first] = targets[video][first:stop]
        return features, wanted

    return Task(
        build=lambda: BilstmNetwork(mean, spread, settings.hidden_units),
        optimiser=lambda model: torch.optim.Adam(model.parameters(), settings.learning_rate, fused=True),
        plan=plan,
        load=load,
        loss=_frame_loss,
    )


def _frame_loss(model: BilstmNetwork, features: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    real = wanted != PADDING
    return nn.functional.binary_cross_entropy_with_logits(model(features)[real], wanted[real])


@torch.no_grad()
def action_probability(model: BilstmNetwork, video: Features, window_frames: int) -> np.ndarray:
    """One probability a frame, from overlapping windows whose edges, which lack context, are dropped."""
    count, margin = len(video.times_s), window_frames // 8
    pieces = []
    for first in range(0, count, kept := window_frames - 2 * margin):
        start = max(0, min(first - margin, count - window_frames))
        features = torch.from_numpy(video.read(start, min(start + window_frames, count)))
        logits = model(features[None].to(model.mean.device))[0]
        pieces.append(logits[first - start :][:kept].sigmoid().cpu().numpy())
    return np.concatenate(pieces)


def propose(model: BilstmNetwork, video: Features, settings: Bilstm) -> list[Span]:
    probability = action_probability(model, video, settings.window_frames)
    return likely_runs(probability, video.times_s, video.duration_s, settings.min_frames)
