import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.core.clock import clock
from stepalign.core.files import build_once, write_text
from stepalign.core.pca import EXACT_UP_TO, principal_axes
from stepalign.core.tensor_file import read_about, read_tensors, write_tensors
from stepalign.core.vectors import unit


def test_clock():
    assert [clock(83), clock(3723), clock(59.96, 1), clock(3723.04, 1)] == ["1:23", "1:02:03", "1:00.0", "1:02:03.0"]
    assert clock(83.0996, 3, padded=True) == "00:01:23.100"


@given(st.floats(0, 1e5), st.integers(0, 3), st.booleans())
def test_a_clock_reads_back_as_its_time(time_s, decimals, padded):
    parts = [float(part) for part in clock(time_s, decimals, padded).split(":")]
    assert max(parts[1:]) < 60
    assert np.polyval(parts, 60) == pytest.approx(time_s, abs=0.51 / 10**decimals)


def test_a_zero_vector_stays_zero():
    vectors = unit(np.array([[3, 4], [0, 0]], np.float32))
    assert vectors.dtype == np.float32
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [0, 0]]))


@pytest.mark.parametrize("width", [5, EXACT_UP_TO + 1])
def test_principal_axes_follow_the_variance_and_not_the_mean(width):
    sample = np.random.default_rng(0).normal(size=(200, width)) * np.pad([0.01, 100, 10], (0, width - 3))
    axes = principal_axes(sample + np.eye(width)[0] * 1000, 2)
    assert np.abs(axes[:3]) == pytest.approx(np.array([[0, 0], [1, 0], [0, 1]]), abs=0.05)


def test_a_sample_of_one_row_has_one_axis():
    assert principal_axes(np.ones((1, 4), np.float32), 3).shape == (4, 1)


def test_arrays_keep_their_shape_whatever_their_order_in_memory(tmp_path):
    arrays = {"count": np.array(3), "turned": np.arange(6.0).reshape(2, 3).T}
    write_tensors(tmp_path / "file", arrays, {"size": [1, 2]})
    assert {name: array.tolist() for name, array in read_tensors(tmp_path / "file").items()} == {
        "count": 3,
        "turned": [[0, 3], [1, 4], [2, 5]],
    }
    assert read_about(tmp_path / "file") == {"size": [1, 2]}


def test_of_several_that_need_a_file_one_builds_it(tmp_path):
    built = []

    def build(path):
        built.append(path)
        time.sleep(0.1)
        write_text(path, "whole")

    with ThreadPoolExecutor(4) as pool:
        read = list(pool.map(lambda _: build_once(tmp_path / "new/file", build).read_text(), range(4)))
    assert (len(built), read) == (1, ["whole"] * 4)
