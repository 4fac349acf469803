import csv

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from stepalign.alignment.decode import align, decode
from stepalign.alignment.steps_file import read_steps, write_steps
from stepalign.alignment.verdicts import (
    DONE,
    NOT_SEEN,
    UNSURE,
    Verdict,
    join_verdicts,
    read_verdicts,
    write_unjudged,
    write_verdicts,
)
from stepalign.core.spans import Span
from stepalign.evidence.table import Evidence

STEPS = ["Chop", "=Mix, well", "Serve"]
SPANS = st.builds(
    lambda start_s, length_s, step: Span(start_s, start_s + length_s, step),
    st.floats(0, 100),
    st.sampled_from([0, 1e-6, 1e-4, 2]),
    st.integers(0, 3),
)
VERDICTS = st.builds(Verdict, st.sampled_from([DONE, UNSURE, NOT_SEEN]), st.none() | st.floats(0, 1))


def seen(verdicts):
    return {step for step, each in enumerate(verdicts, 1) if each.verdict != NOT_SEEN}


def write(folder, spans, verdicts, name="verdicts.csv"):
    write_steps(folder / "steps.csv", spans, STEPS)
    write_verdicts(folder / name, verdicts, STEPS, folder / "steps.csv")
    return folder / name


def test_tables_are_written_joined_and_read(tmp_path):
    judged = [Verdict(DONE, 0.97), Verdict(NOT_SEEN, 0.0), Verdict(UNSURE, 0.5)]
    first = write(tmp_path, {"-a": [Span(0, 1, 1), Span(1, 2, 3)]}, {"-a": judged})
    write_steps(tmp_path / "steps.csv", {"b": [Span(0, 1, 2)]}, STEPS)
    write_unjudged(tmp_path / "second.csv", ["b", "empty"], STEPS, tmp_path / "steps.csv")
    join_verdicts([first, tmp_path / "second.csv"], tmp_path / "all.csv")

    assert list(csv.reader((tmp_path / "all.csv").read_text().splitlines()))[:6] == [
        ["video", "step", "verdict", "probability", "text"],
        ["'-a", "1", "done", "0.970", "Chop"],
        ["'-a", "2", "not_seen", "0.000", "'=Mix, well"],
        ["'-a", "3", "unsure", "0.500", "Serve"],
        ["b", "1", "not_seen", "", "Chop"],
        ["b", "2", "unsure", "", "'=Mix, well"],
    ]
    absent = Verdict(NOT_SEEN, None)
    assert read_verdicts(tmp_path / "all.csv") == {
        "-a": judged,
        "b": [absent, Verdict(UNSURE, None), absent],
        "empty": [absent] * 3,
    }


def test_a_step_whose_time_rounds_to_nothing_is_not_seen(tmp_path):
    table = write(tmp_path, {"a": [Span(1, 1.00001, 1), Span(2, 3, 2)]}, {"a": [Verdict(DONE, 0.9)] * 3})
    assert seen(read_verdicts(table)["a"]) == {2}


@given(st.lists(SPANS), st.lists(VERDICTS, min_size=3, max_size=3))
def test_the_steps_table_has_rows_for_exactly_the_done_and_unsure_steps(tmp_path_factory, spans, verdicts):
    folder = tmp_path_factory.mktemp("tables")
    written = read_verdicts(write(folder, {"a": spans}, {"a": verdicts}))["a"]
    assert seen(written) == {span.step for span in read_steps(folder / "steps.csv").get("a", [])}
    for step in seen(written):
        assert (written[step - 1].verdict == DONE) == (verdicts[step - 1].verdict == DONE)


@given(arrays(float, st.tuples(st.integers(1, 8), st.integers(1, 4)), elements=st.floats(-6, 6)))
def test_the_decoder_gives_spans_to_exactly_the_done_and_unsure_steps(stretches):
    scores = np.repeat(stretches, 10, axis=0)
    evidence = {"a": Evidence.of_frames(np.arange(len(scores)) + 0.5, len(scores), scores)}
    decoded = decode(evidence)["a"]
    assert len(decoded.verdicts) == scores.shape[1]
    assert seen(decoded.verdicts) == {span.step for span in decoded.spans}
    assert all(0 <= round(each.probability, 3) <= 1 for each in decoded.verdicts)
    assert align(evidence)["a"] == decoded.spans
