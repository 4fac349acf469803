"""Word vectors. A word2vec file is read through once, and after that only the words needed are loaded."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import h5py
import numpy as np

from stepalign.core.files import build_once, cache_dir
from stepalign.core.store import write_hdf5
from stepalign.core.vectors import unit
from stepalign.networks.weights import Weights
from stepalign.paper.similarity.word2vec_file import read_plain_words

INDEX_VERSION = 1


def words_in(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", name.lower()) if word != "of"]


class WordVectors:
    def __init__(self, weights: Weights, names: Iterable[str]) -> None:
        wanted = np.array(sorted({word.encode() for name in names for word in words_in(name)}), dtype=bytes)
        with h5py.File(indexed(weights), locking=False) as index:
            rows = np.flatnonzero(np.isin(index["words"][:], wanted))
            vectors = unit((index["vectors"][rows] - index["mean"][:]).astype(np.float32))
            self._vectors = dict(zip((word.decode() for word in index["words"][rows]), vectors, strict=True))
        self._likeness: dict[tuple[str, str], float] = {}

    def likeness(self, name: str, other: str) -> float:
        """Of the nearest two words of two names: 1 for the same word, and 0 at the distance of unrelated words."""
        if (name, other) not in self._likeness:
            distances = (self._distance(a, b) for a in words_in(name) for b in words_in(other))
            self._likeness[name, other] = max(1 - min(distances, default=np.inf) / 2**0.5, 0)
        return self._likeness[name, other]

    def _distance(self, word: str, other: str) -> float:
        if word == other:
            return 0
        if word not in self._vectors or other not in self._vectors:
            return np.inf
        return float(np.linalg.norm(self._vectors[word] - self._vectors[other]))


def indexed(weights: Weights) -> Path:
    """A file in the user's cache with the plain lower-case words, which are a twentieth of GoogleNews."""
    path = cache_dir() / "word_vectors" / f"{weights.identity}-{INDEX_VERSION}.h5"
    return build_once(path, partial(_write_index, weights.path))


def _write_index(source: Path, path: Path) -> None:
    vectors = read_plain_words(source)
    with write_hdf5(path) as index:
        index["words"] = np.array(list(vectors))
        index["vectors"] = table = np.stack(list(vectors.values()))
        # Centring puts unrelated words at right angles, so that one threshold suits different sets of vectors.
        index["mean"] = table.mean(axis=0, dtype=np.float32)
