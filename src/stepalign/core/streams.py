"""Iterators for work that must not be held in memory."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

CODE_VERSION = "streams 1"

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    source = iter(items)
    while batch := list(islice(source, size)):
        yield batch


def prefetch(items: Iterable[Item], ahead: int = 2) -> Iterator[Item]:
    """Produce the next few items in another thread while the caller works on this one."""
    source = batched(items, 1)
    with ThreadPoolExecutor(1) as pool:
        coming = deque(pool.submit(next, source, None) for _ in range(ahead))
        while boxed := coming.popleft().result():
            coming.append(pool.submit(next, source, None))
            yield boxed[0]
