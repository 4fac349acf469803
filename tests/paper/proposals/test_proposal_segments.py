import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from stepalign.config.paper_networks import Proposals
from stepalign.core.spans import Span
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments import action_runs, bounds, iou, likely_runs, suppress
from stepalign.paper.proposals.segments_file import read_proposals, write_proposals

SPANS = st.lists(st.builds(lambda a, n: Span(a, a + n), st.integers(0, 60), st.integers(1, 12)), max_size=12)


def test_labels_that_touch_or_overlap_are_one_true_segment():
    labels = [Span(5, 6), Span(0, 3), Span(1, 2), Span(3, 4)]
    assert action_runs(labels) == [Span(0, 4), Span(5, 6)]


def test_runs_under_ten_frames_are_removed_and_the_last_reaches_the_end():
    probability = np.repeat([1.0, 0.0, 0.75, 0.0, 1.0], [9, 5, 10, 1, 15])
    runs = likely_runs(probability, np.arange(40) / 10, 4.0, min_frames=10)
    assert runs == [Span(1.4, 2.4, confidence=0.75), Span(2.5, 4.0)]


def test_measures_at_each_iou():
    truth = {"a": [Span(0, 10), Span(20, 30)], "b": [Span(0, 10)], "unproposed": [Span(0, 1)]}
    proposed = {"a": [Span(0, 5), Span(20, 24), Span(50, 60)], "b": [Span(0, 3), Span(7, 10)], "other": [Span(0, 1)]}
    rows = score_proposals(truth, proposed)
    assert [row["iou"] for row in rows] == [0.5, 0.4, 0.3]
    for row, hits in zip(rows, [1, 2, 3], strict=True):
        assert (row["precision"], row["recall"], row["f1"]) == pytest.approx((hits / 5, hits / 4, 2 * hits / 9))


def test_no_proposals_score_zero():
    assert score_proposals({"a": [Span(0, 1)]}, {})[0] == {"iou": 0.5, "precision": 0, "recall": 0, "f1": 0}


@given(SPANS.filter(bool))
def test_the_truth_scores_one_and_repeating_it_halves_precision(spans):
    runs = action_runs(spans)
    assert all(row["f1"] == 1 for row in score_proposals({"a": spans}, {"a": runs}))
    assert all(row["precision"] == 0.5 for row in score_proposals({"a": spans}, {"a": runs * 2}))


@given(SPANS, st.sampled_from([0, 0.3, 0.7]))
def test_suppression_removes_only_what_a_surer_survivor_overlaps(spans, max_iou):
    confidence = np.linspace(0, 1, len(spans))
    kept = suppress(bounds(spans), confidence, max_iou)
    assert (np.triu(iou(bounds(kept), bounds(kept)), 1) <= max_iou).all()
    for overlaps, own in zip(iou(bounds(spans), bounds(kept)), confidence, strict=True):
        assert any(overlap > max_iou and span.confidence >= own for overlap, span in zip(overlaps, kept, strict=True))


@pytest.mark.parametrize("proposals", [{}, {"a": [Span(1.25, 2.125, confidence=0.5)], "007": [Span(0, 1), Span(2, 3)]}])
def test_the_table_round_trips(tmp_path, proposals):
    write_proposals(tmp_path / "proposals.csv", proposals)
    assert read_proposals(tmp_path / "proposals.csv") == proposals


def test_a_feature_set_cannot_take_the_baselines_name():
    with pytest.raises(ValidationError, match="daps names the baseline"):
        Proposals(feature_sets={"daps": ["c3d"]})
