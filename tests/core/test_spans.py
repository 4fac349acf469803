from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stepalign.core.spans import Span, flatten, steps_at

spans = st.lists(
    st.builds(lambda a, n, step: Span(a, a + n, step), st.integers(0, 30), st.integers(1, 9), st.integers(-1, 4))
)


def test_the_later_start_wins_and_the_earlier_span_resumes():
    assert flatten([Span(2, 3, 2), Span(0, 5, 1)]) == [Span(0, 2, 1), Span(2, 3, 2), Span(3, 5, 1)]


@given(spans)
def test_flattening_removes_overlaps_and_changes_no_moment(given_spans):
    flat, times_s = flatten(given_spans), np.arange(0, 40, 0.5)
    assert all(earlier.end_s <= later.start_s for earlier, later in pairwise(flat))
    assert steps_at(flat, times_s).tolist() == steps_at(given_spans, times_s).tolist()
