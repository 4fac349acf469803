import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.core.spans import Span, flatten
from stepalign.outputs.scores.measures import score, score_video

spans = st.lists(
    st.builds(
        lambda a, n, step: Span(a / 8, (a + n) / 8, step), st.integers(0, 80), st.integers(1, 30), st.integers(-1, 3)
    )
)


def test_a_worked_example():
    truth = [Span(0, 4, 1), Span(4, 6, 0), Span(6, 8, 2), Span(8, 9, -1)]
    assert score_video(truth, [Span(1, 7, 1), Span(8, 9, 2)]) == pytest.approx((3 / 6, 3 / 6, 3 / 6, 3 / 4))


def test_the_measures_agree_with_their_reference_definition(shared):
    reference = runpy.run_path(str(shared / "tools/score.py"))["score"]

    def plain(by_video):
        return {name: [(span.start_s, span.end_s, span.step) for span in each] for name, each in by_video.items()}

    @given(st.lists(st.tuples(spans, spans), min_size=1, max_size=3))
    def agree(videos):
        truth = {name: true for name, (true, _) in enumerate(videos)} | {"unanswered": [Span(0, 1, 1)]}
        predicted = {name: [s for s in flatten(guess) if s.step > 0] for name, (_, guess) in enumerate(videos)}
        assert score(truth, predicted)._asdict() == pytest.approx(reference(plain(truth), plain(predicted)))

    agree()
