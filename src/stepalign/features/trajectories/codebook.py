"""Fisher vectors and bags of words, from a codebook fitted to a fold's training videos."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from stepalign.core.tensor_file import read_tensors, write_tensors
from stepalign.core.vectors import unit
from stepalign.features.trajectories.store import CHANNELS


@dataclass(frozen=True)
class Channel:
    """For one descriptor: its PCA, a diagonal Gaussian mixture over the projection, and its words."""

    centre: np.ndarray
    axes: np.ndarray
    priors: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    words: np.ndarray

    def fisher_vector(self, descriptors: np.ndarray) -> np.ndarray:
        """The gradients by means and deviations, after a signed square root and scaling to unit length."""
        points = ((descriptors - self.centre) @ self.axes.T).astype(np.float64)
        precision = self.deviations**-2.0
        log_density = (
            np.log(self.priors)
            - (np.log(self.deviations) + self.means**2 * precision / 2).sum(axis=1)
            + points @ (self.means * precision).T
            - points**2 @ precision.T / 2
        )
        posterior = np.exp(log_density - log_density.max(axis=1, keepdims=True))
        posterior /= posterior.sum(axis=1, keepdims=True)
        mass, first, second = posterior.sum(axis=0)[:, None], posterior.T @ points, posterior.T @ points**2
        by_mean = (first - mass * self.means) / self.deviations
        by_deviation = ((second - 2 * self.means * first + mass * self.means**2) * precision - mass) / np.sqrt(2)
        gradient = (np.stack([by_mean, by_deviation]) / np.sqrt(self.priors)[:, None]).ravel()
        return unit(np.sign(gradient) * np.sqrt(np.abs(gradient)))

    def bag_of_words(self, descriptors: np.ndarray) -> np.ndarray:
        nearest = ((self.words**2).sum(axis=1) - 2 * descriptors @ self.words.T).argmin(axis=1)
        return np.bincount(nearest, minlength=len(self.words)) / max(len(descriptors), 1)


@dataclass(frozen=True)
class Codebook:
    """Encodes any number of stored descriptors as one vector, which is zero for none."""

    channels: dict[str, Channel]

    def fisher_vector(self, stored: np.ndarray) -> np.ndarray:
        return np.hstack([self.channels[name].fisher_vector(part) for name, part in split_channels(stored).items()])

    def bag_of_words(self, stored: np.ndarray) -> np.ndarray:
        return np.hstack([self.channels[name].bag_of_words(part) for name, part in split_channels(stored).items()])

    def write(self, path: Path) -> None:
        arrays = {
            f"{name}.{field}": array
            for name, channel in self.channels.items()
            for field, array in vars(channel).items()
        }
        write_tensors(path, arrays)

    @classmethod
    def read(cls, path: Path) -> "Codebook":
        arrays = read_tensors(path)
        return cls({name: Channel(*(arrays[f"{name}.{field.name}"] for field in fields(Channel))) for name in CHANNELS})


def split_channels(stored: np.ndarray) -> dict[str, np.ndarray]:
    return {name: stored[:, columns] / np.float32(255) for name, columns in CHANNELS.items()}
