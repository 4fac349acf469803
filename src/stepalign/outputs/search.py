"""The moments that best fit a description. No video is opened."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from stepalign.core.errors import InputError
from stepalign.core.store import open_store
from stepalign.evidence.signals import mean_between
from stepalign.networks.encoders.text import embed_captions
from stepalign.networks.runtime import quickest
from stepalign.networks.weights import Weights

BLOCK_FRAMES = 8192
SMOOTHING_S = 2.0
REACH_S = 15.0
APART_S = 3.0
# A moment lasts while the similarity stays in the top part of the rise from the video's median to its peak.
TOP_PART = 0.4


@dataclass(frozen=True)
class Moment:
    video: str
    start_s: float
    end_s: float
    similarity: float
    """The cosine between the description and the frames, at the moment's best."""


def search(description: str, weights: Weights, stores: list[Path], count: int = 10, threads: int = 1) -> list[Moment]:
    """Best first, across those of the embedding stores that these weights made."""
    if not description.strip():
        raise InputError("the description is empty")
    comparable = [path for path in stores if _model_of(path) == str(weights)]
    if not comparable:
        raise InputError(
            f"{stores[0].parent}: the videos were embedded by another model than {weights.name}; run again first"
        )
    runtime = replace(quickest("cpu", threads=threads), quantised=False)  # as a run has it, so it is converted already
    query = embed_captions([description], weights, runtime)[0]
    return best_moments(query, comparable, count)


def best_moments(query: np.ndarray, stores: list[Path], count: int) -> list[Moment]:
    moments = (moment for path in stores for moment in islice(_moments_in(path, query), count))
    return heapq.nlargest(count, moments, key=lambda moment: moment.similarity)


def _model_of(path: Path) -> str:
    with open_store(path) as store:
        return store.attrs["model"]


def _moments_in(path: Path, query: np.ndarray) -> Iterator[Moment]:
    """Best first, and apart from one another."""
    with open_store(path) as store:
        name, duration_s, times_s, vectors = (
            store.attrs["name"],
            store.attrs["duration_s"],
            store["time_s"][:],
            store["embedding"],
        )
        cosines = np.concatenate(
            [vectors[row : row + BLOCK_FRAMES] @ query for row in range(0, len(times_s), BLOCK_FRAMES)]
        )
    edges_s = np.append(times_s, duration_s)
    scores = mean_between(cosines, edges_s, SMOOTHING_S / 2, SMOOTHING_S / 2 + 1e-3)
    usual, free = np.median(scores), np.ones(len(scores), bool)
    while free.any():
        peak = np.argmax(np.where(free, scores, -np.inf))
        floor = scores[peak] - TOP_PART * max(scores[peak] - usual, 0)
        breaks = np.flatnonzero(~free | (scores < floor) | (np.abs(times_s - times_s[peak]) > REACH_S))
        start, stop = breaks[breaks < peak].max(initial=-1) + 1, breaks[breaks > peak].min(initial=len(scores))
        free &= (times_s < times_s[start] - APART_S) | (times_s > times_s[stop - 1] + APART_S)
        yield Moment(name, float(edges_s[start]), float(edges_s[stop]), float(scores[peak]))
