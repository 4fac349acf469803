"""In a made-up embedding space, where a frame is its scene, plus the words of what it shows, plus noise."""

import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.alignment.decode import decode
from stepalign.core.spans import steps_at
from stepalign.core.vectors import unit
from stepalign.evidence.step_text.captions import Captions
from stepalign.evidence.step_text.matching import Frames, frame_evidence, match
from stepalign.evidence.zero_shot import lenient

WIDTH = 256
STEPS = ["Slice tomatoes", "Toast bread", "Spread butter", "Grate cheese", "Pour milk"]


def embed(texts):
    def vector(word):
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=WIDTH)

    meant = [[word for word in text.split() if word.isalpha() and word != "Step"] for text in texts]
    return unit(np.array([vector("") + sum(map(vector, words)) for words in meant], np.float32))


def film(shown, each_s=15, rate=2, scene=0.0, steps=STEPS):
    """0 shows something else. `scene` adds so much of every step to every frame."""
    vectors = embed(["gossiping outdoors", *steps]) - embed([""]) / 2
    rows = np.repeat(vectors[shown], round(each_s * rate), axis=0) + scene * vectors[1:].mean(axis=0)
    rows = (0.15 * rows + np.random.default_rng(0).normal(0, 0.02, rows.shape)).astype(np.float16)
    return Frames(np.arange(len(rows) + 1) / rate, rows, rows, np.full(len(rows), 50))


def evidence_of(video, steps=STEPS):
    return frame_evidence(match(video, Captions.of(steps, embed, embed, 100)))


def decoded(video, steps=STEPS):
    return decode({"": evidence_of(video, steps)})[""]


def accuracy(result, shown, each_s=15):
    truth = np.repeat(shown, each_s)
    return np.mean(steps_at(result.spans, np.arange(len(truth)) + 0.5) == truth)


@pytest.mark.parametrize(
    "shown",
    [[1, 2, 3, 4, 5], [1, 2], [4, 5], [1, 3, 2, 4, 5], [1, 2, 1, 3, 4, 5], [1, 2, 4, 5], [0, 1, 2, 0, 3, 4, 5, 0]],
)
@pytest.mark.parametrize("rate", [1, 4])
def test_untidy_recordings(shown, rate):
    result = decoded(film(shown, rate=rate))
    assert accuracy(result, shown) > 0.93
    assert [each.verdict for each in result.verdicts] == ["done" if n in shown else "not_seen" for n in range(1, 6)]


@pytest.mark.parametrize("scene", [0, 1, 4])
def test_the_scenes_level_changes_nothing(scene):
    assert accuracy(decoded(film([1, 2, 3, 4, 5], scene=scene)), [1, 2, 3, 4, 5]) > 0.95


def test_a_step_that_fills_the_video_is_not_centred_away():
    result = decoded(film([3], each_s=60))
    assert accuracy(result, [3], each_s=60) > 0.9
    assert [each.verdict == "done" for each in result.verdicts] == [False, False, True, False, False]


def test_a_short_task_is_found_in_a_long_recording():
    shown = [0] * 60 + [1, 2, 3, 4, 5] + [0] * 60
    assert accuracy(decoded(film(shown)), shown) > 0.99


def test_a_frozen_picture_is_idle_time():
    rows = np.pad(film([1, 2, 3, 4, 5], scene=2).embeddings, [(0, 600), (0, 0)], "mean")
    rows += np.random.default_rng(0).normal(0, 0.02, rows.shape)
    result = decoded(Frames(np.arange(len(rows) + 1) / 2, rows, rows, np.where(np.arange(len(rows)) < 150, 50, 1)))
    assert accuracy(result, [1, 2, 3, 4, 5] + [0] * 20) > 0.97


def test_another_tasks_steps_are_not_seen_unless_asked_for_leniently():
    evidence = evidence_of(film([1, 2, 3]), ["Unscrew lid", "Inflate balloon", "Polish boots"])
    assert {each.verdict for each in decode({"": evidence})[""].verdicts} == {"not_seen"}
    assert len({span.step for span in decode({"": lenient(evidence, 8)})[""].spans}) == 3


def test_steps_that_say_nothing_share_the_video_and_are_unsure():
    result = decoded(film([1, 2, 3, 4, 5]), [f"Step {number}" for number in range(1, 6)])
    assert accuracy(result, [1, 2, 3, 4, 5]) > 0.85
    assert {each.verdict for each in result.verdicts} == {"unsure"}


@given(st.lists(st.integers(0, 5), min_size=1, max_size=4), st.sampled_from([0.01, 1, 30]), st.integers(1, 5))
def test_any_few_frames_give_a_result(shown, rate, count):
    result = decoded(film(shown, 1 / rate, rate), STEPS[:count])
    assert all(0 <= each.probability <= 1 for each in result.verdicts)
    assert all(0 <= span.start_s < span.end_s <= len(shown) / rate for span in result.spans)


def test_a_blank_video_shows_nothing():
    rows = np.tile(embed(["darkness"]).astype(np.float16), (100, 1))
    assert decoded(Frames(np.arange(101.0), rows, rows, np.zeros(100))).spans == []


def test_memory_grows_no_faster_than_the_length():
    steps = [f"{first}{second} work" for first in "abcdefghij" for second in "klmnopqrst"]

    def peak(each_s):
        video = film(list(range(1, 101)), each_s, steps=steps)
        tracemalloc.start()
        result, (_, most) = decoded(video, steps), tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert accuracy(result, range(1, 101), each_s) > 0.9
        return most

    assert peak(72) < 9 * peak(8)


def test_a_store_of_format_1_has_no_focus_and_is_read():
    video = Frames.read(Path(__file__).parents[1] / "fixtures/v1/embeddings.h5")
    assert np.array_equal(video.focus, video.embeddings)
