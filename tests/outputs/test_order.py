from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.outputs.order import out_of_order

ORDERS, DONE = st.permutations(range(1, 7)), st.sets(st.integers(1, 6))


@pytest.mark.parametrize(
    ("order", "unsure", "strays"),
    [
        ([], set(), set()),
        ([1, 3, 4], {3}, set()),
        ([1, 3, 2, 4], set(), {2, 3}),
        ([1, 3, 2, 4], {2}, {2, 3}),
        ([1, 3, 2, 4], {3}, {2, 3}),
        ([1, 5, 3, 4, 2, 6], {2}, {2, 5}),
        ([1, 4, 3, 2, 5], {4}, {2, 3, 4}),
        ([4, 1, 2, 3], set(), {4}),
        ([4, 1, 2, 3], {4}, {4}),
        ([1, 7, 2], {7}, {7}),
        ([3, 4, 5, 1, 2], {3, 4, 5}, {3, 4, 5}),
    ],
)
def test_which_steps_are_out_of_order(order, unsure, strays):
    assert out_of_order(order, set(order) - unsure) == strays


@given(ORDERS, st.booleans())
def test_steps_in_order_are_those_of_every_longest_rising_choice(order, all_done):
    rising = [set(part) for size in range(7) for part in combinations(order, size) if list(part) == sorted(part)]
    longest = [part for part in rising if len(part) == len(rising[-1])]
    assert set(order) - out_of_order(order, set(order) if all_done else set()) == set.intersection(*longest)


@given(ORDERS, DONE)
def test_the_unmarked_steps_are_in_order(order, done):
    rest = [step for step in order if step not in out_of_order(order, done)]
    assert rest == sorted(rest)
