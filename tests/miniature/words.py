"""Small word vectors, in word2vec's binary format."""

import numpy as np


def write_vectors(path, vectors):
    rows = [f"{word} ".encode() + np.asarray(vector, "<f4").tobytes() for word, vector in vectors.items()]
    path.write_bytes(f"{len(rows)} {len(next(iter(vectors.values())))}\n".encode() + b"\n".join(rows))
    return path


def unrelated_vectors(words):
    """At right angles to one another, among enough other words that their mean is near zero."""
    words = [*words, *(f"filler{'x' * count}" for count in range(20))]
    return dict(zip(words, np.eye(len(words)), strict=True))
