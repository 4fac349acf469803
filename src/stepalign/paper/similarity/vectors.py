"""Word vectors. A word2vec file is read through once, and after that only the words needed are loaded."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import h5py
import numpy as np
from filelock import FileLock

from stepalign.core.errors import InputError
from stepalign.core.files import atomic, cache_dir
from stepalign.networks.weights import Weights

INDEX_VERSION = 1
MAX_WORD_BYTES = 32


def words_in(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", name.lower()) if word != "of"]


class WordVectors:
    def __init__(self, weights: Weights, names: Iterable[str]) -> None:
        wanted = np.array(sorted({word.encode() for name in names for word in words_in(name)}), dtype=bytes)
        with h5py.File(indexed(weights), locking=False) as index:
            rows = np.flatnonzero(np.isin(index["words"][:], wanted))
            vectors = (index["vectors"][rows] - index["mean"][:]).astype(np.float32)
            vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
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
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _write_index(_read_plain_words(weights.path), path)
    return path


def _write_index(vectors: dict[bytes, np.ndarray], path: Path) -> None:
    with atomic(path) as partial, h5py.File(partial, "w", locking=False) as index:
        index["words"] = np.array(list(vectors))
        index["vectors"] = table = np.stack(list(vectors.values()))
        # Centring puts unrelated words at right angles, so that one threshold suits different sets of vectors.
        index["mean"] = table.mean(axis=0, dtype=np.float32)


def _read_plain_words(path: Path) -> dict[bytes, np.ndarray]:
    from gensim.models import KeyedVectors

    kept: dict[bytes, np.ndarray] = {}

    class Sieve(KeyedVectors):
        """Takes the rows from gensim's reader one by one, in place of a table of them all."""

        def __init__(self, vector_size: int, *_: object, **__: object) -> None:
            super().__init__(vector_size)

        def add_vector(self, key: str, vector: np.ndarray) -> int:
            if key.isalpha() and key.islower() and len(key.encode()) <= MAX_WORD_BYTES:
                kept.setdefault(key.encode(), vector)
            return 0

        def set_vecattr(self, *_: object) -> None:
            pass

    try:
        Sieve.load_word2vec_format(str(path), binary=True, datatype=np.float16)
    except (OSError, EOFError, ValueError, AssertionError, zlib.error) as error:
        raise InputError(f"{path}: not a whole file of vectors in word2vec's binary format ({error})") from None
    if not kept:
        raise InputError(f"{path}: these vectors hold no lower-case word")
    return kept
