"""Reading word2vec's binary format without holding the whole file.

gensim's public reader builds a table of every word, which for GoogleNews takes 2.5 GB on the submit host. This relies
on how that reader fills its table, so tests check both the words that come out and the memory.
"""

import zlib
from pathlib import Path

import numpy as np

from stepalign.core.errors import InputError

MAX_WORD_BYTES = 32


def read_plain_words(path: Path) -> dict[bytes, np.ndarray]:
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
