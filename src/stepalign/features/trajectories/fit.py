"""Fitting a codebook to a sample of trajectories."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from stepalign.config.stores import CodebookSettings
from stepalign.core.errors import InputError
from stepalign.core.pca import principal_axes
from stepalign.core.store import open_store
from stepalign.features.trajectories.codebook import Channel, Codebook, split_channels
from stepalign.features.trajectories.store import read_tracks

ROWS_AT_ONCE = 256


def fit_codebook(stores: Sequence[Path | str], settings: CodebookSettings) -> Codebook:
    sample = draw_sample(stores, settings.samples, np.random.default_rng(settings.seed))
    channels = split_channels(sample)
    needed = max(settings.words, settings.gaussians, *(part.shape[1] // 2 for part in channels.values()))
    if len(sample) < needed:
        raise InputError(
            f"{Path(stores[0]).parent}: the training videos gave {len(sample)} trajectories, but a codebook needs "
            f"{needed}; raise `trajectories.tracks` or `codebook.samples`, or lower `codebook.words`"
        )
    return Codebook({name: fit_channel(part, settings) for name, part in channels.items()})


def draw_sample(stores: Sequence[Path | str], size: int, rng: np.random.Generator) -> np.ndarray:
    """Every trajectory has the same chance, and only those drawn stay in memory."""
    total = 0
    for path in stores:
        with open_store(path) as store:
            total += int(store["count"][:].sum())
    wanted = np.zeros(total, bool)
    wanted[rng.choice(total, min(size, total), replace=False)] = True
    drawn = []
    for path in stores:
        with open_store(path) as store:
            for start in range(0, len(store["count"]), ROWS_AT_ONCE):
                tracks = np.concatenate(read_tracks(store, start, start + ROWS_AT_ONCE))
                drawn.append(tracks[wanted[: len(tracks)]])
                wanted = wanted[len(tracks) :]
    return np.concatenate(drawn)


def fit_channel(descriptors: np.ndarray, settings: CodebookSettings) -> Channel:
    centre, axes = descriptors.mean(axis=0), principal_axes(descriptors, descriptors.shape[1] // 2)
    mixture = GaussianMixture(
        settings.gaussians, covariance_type="diag", reg_covar=1e-5, max_iter=30, random_state=settings.seed
    )
    words = MiniBatchKMeans(settings.words, init="random", n_init=1, batch_size=4096, random_state=settings.seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the number of rounds is capped on purpose
        mixture.fit(((descriptors - centre) @ axes).astype(np.float64))
        words.fit(descriptors)
    deviations = np.sqrt(mixture.covariances_)
    return Channel(centre, axes.T, mixture.weights_, mixture.means_, deviations, words.cluster_centers_)
