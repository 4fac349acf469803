"""Which steps were done out of the written order. A sequence holds step numbers, by first start."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise


def out_of_order(sequence: list[int], done: set[int]) -> set[int]:
    """The other steps' times are guesses, which count against a done step only when two neighbours have swapped."""
    strays = _strays([step for step in sequence if step in done])
    in_order, place = done - strays, {step: at for at, step in enumerate(sequence)}
    crossing = {step for step in sequence if any((step < other) != (place[step] < place[other]) for other in in_order)}
    swapped = {step for pair in pairwise(sequence) if pair[0] == pair[1] + 1 for step in pair}
    return strays | swapped | ((_strays(sequence) | crossing) - done)


def _strays(sequence: list[int]) -> set[int]:
    """The steps missing from some longest rising subsequence: both steps of a swap, but only the one that moved far."""
    ending = _rising_lengths(sequence)
    starting = _rising_lengths([-step for step in reversed(sequence)])[::-1]
    longest = max(ending, default=0)
    places = {step: up for step, up, down in zip(sequence, ending, starting, strict=True) if up + down - 1 == longest}
    rivals = Counter(places.values())
    return {step for step in sequence if step not in places or rivals[places[step]] > 1}


def _rising_lengths(sequence: list[int]) -> list[int]:
    """The length of the longest rising subsequence that ends at each item."""
    tails: list[int] = []
    lengths = []
    for item in sequence:
        place = bisect_left(tails, item)
        tails[place : place + 1] = [item]
        lengths.append(place + 1)
    return lengths
