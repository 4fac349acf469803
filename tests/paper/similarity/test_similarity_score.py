import gzip
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from miniature.words import unrelated_vectors, write_vectors

from stepalign.config.paper import Similarity
from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.networks.weights import Weights
from stepalign.outputs.scores.measures import score_video
from stepalign.paper.parsing.steps import Action, ParsedStep
from stepalign.paper.similarity.assign import assign, best_steps, equal_slices
from stepalign.paper.similarity.fit import THRESHOLDS, Example, fit_weights
from stepalign.paper.similarity.terms import Segments, nearness_in_time, terms_of
from stepalign.paper.similarity.vectors import WordVectors

VECTORS = unrelated_vectors(["chop", "pour", "carrot", "milk", "mug", "phone"])
VECTORS |= {"knife": VECTORS["chop"] + 0.2 * VECTORS["carrot"], "cup": VECTORS["mug"] + 0.2 * VECTORS["milk"]}
CHOP = ParsedStep(number=1, text="", actions=[Action(verb="chop", primary=["carrot"])])
POUR = ParsedStep(number=2, text="", actions=[Action(verb="pour", primary=["milk"], secondary=["mug"])])


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPALIGN_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def vectors(tmp_path):
    return WordVectors(Weights.local(write_vectors(tmp_path / "vectors.bin", VECTORS)), VECTORS)


def seconds_of(*things):
    return Segments([Span(at, at + 1, objects=(thing,)) for at, thing in enumerate(things)], len(things))


def steps_given(segments, vectors, steps=(CHOP, POUR), **weights):
    found = assign(terms_of(segments, list(steps), vectors, 0.25), Similarity(**weights))
    return {span.objects[0]: span.step for span in found}


def test_objects_outweigh_order_and_strangers_are_background(vectors):
    assert steps_given(seconds_of("cup", "phone", "milk_container", "carrot"), vectors, secondary=0.9) == {
        "cup": 2,
        "milk_container": 2,
        "carrot": 1,
    }


def test_the_action_term_finds_a_tool_that_the_step_does_not_name(vectors):
    assert steps_given(seconds_of("phone", "knife"), vectors, objects=0, action=1, time=0) == {"knife": 1}


def test_a_word_without_a_vector_matches_only_itself(vectors):
    assert (vectors.likeness("Pipette", "glass pipette"), vectors.likeness("pipette", "mug")) == (1, 0)


def test_the_middle_of_a_segment_counts_most():
    whole = Segments([Span(0, 10)], 10)
    narrow, wide = (nearness_in_time(whole, 2, spread)[0, 0] for spread in (0.02, 100))
    assert (narrow, wide) == pytest.approx((1, 0.75), abs=0.02)


def test_a_step_waits_for_the_one_that_it_refers_to():
    steps = [CHOP, POUR.model_copy(update={"after": [1]})]
    assert best_steps(np.array([[0.1, 0.9], [0.9, 0.1], [0.1, 0.9]]), steps, 0.5).tolist() == [0, 1, 2]
    assert best_steps(np.array([[0.1, 0.9], [0.1, 0.9]]), steps, 0.5).tolist() == [2, 2]


@given(arrays(float, (8, 4), elements=st.floats(0, 1)), st.sets(st.tuples(st.integers(1, 4), st.integers(1, 4))))
def test_no_step_starts_before_those_it_refers_to(scores, pairs):
    steps = [ParsedStep(number=n, text="", after=[a for a, b in pairs if a < b == n]) for n in range(1, 5)]
    chosen = best_steps(scores, steps, 0.3).tolist()
    assert all(chosen.index(a) < chosen.index(b) for a, b in pairs if a < b and {a, b} <= set(chosen))
    assert all(row[step - 1] >= 0.3 for row, step in zip(scores, chosen, strict=True) if step)


def test_equal_slices():
    late = [Span(start_s, start_s + 1) for start_s in range(100, 106)]
    assert [span.step for span in equal_slices(late, 3)] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize("after", [[], [1]])
def test_the_fit_measures_what_the_scores_do(vectors, after):
    terms = terms_of(
        seconds_of("milk", "carrot", "phone", "cup"), [CHOP, POUR.model_copy(update={"after": after})], vectors, 0.25
    )
    truth = [Span(0.5, 1.7, 1), Span(1.7, 2.2, -1), Span(3, 5, 2)]
    expected = [score_video(truth, assign(terms, Similarity(threshold=least))).f1 for least in THRESHOLDS]
    assert Example.of(terms, truth).f1_by_threshold(Similarity()) == pytest.approx(expected)


def test_fitting_follows_the_labels(vectors):
    terms = terms_of(seconds_of("milk", "phone", "phone", "carrot"), [CHOP, POUR], vectors, 0.25)
    by_object, by_time = [Span(0, 1, 2), Span(3, 4, 1)], [Span(0, 3, 1), Span(3, 4, 2)]
    for truth in (by_object, by_time):
        fitted = fit_weights([[Example.of(terms, truth)]], Similarity())
        assert score_video(truth, assign(terms, fitted)).f1 == 1


def test_an_ablation_stays_one(vectors):
    examples = [Example.of(terms_of(seconds_of("milk", "carrot"), [CHOP, POUR], vectors, 0.25), [Span(0, 2, 1)])]
    assert fit_weights([examples], Similarity(time=0)).time == 0
    assert fit_weights([examples], Similarity(objects=0, action=0)).time == 1


def test_a_video_without_segments_is_no_obstacle(vectors):
    terms = terms_of(Segments([], 5), [CHOP, POUR.model_copy(update={"after": [1]})], vectors, 0.25)
    assert assign(terms, fit_weights([[Example.of(terms, [Span(0, 1, 1)])]], Similarity())) == []


def test_a_large_file_is_never_held_and_is_read_once(tmp_path):
    import gensim.models  # noqa: F401  Its own memory is not the point

    wide = {word: np.resize(vector, 300) for word, vector in VECTORS.items()}
    names = {f"Some_Name_{number}": np.ones(300) for number in range(20_000)}
    path = write_vectors(tmp_path / "large.bin", names | wide)
    weights = Weights.local(path)
    tracemalloc.start()
    first = WordVectors(weights, ["cup", "mug"]).likeness("cup", "mug")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 10
    path.unlink()
    assert WordVectors(weights, ["cup", "mug"]).likeness("cup", "mug") == first > 0.7


def test_gzipped_vectors(tmp_path, vectors):
    (tmp_path / "vectors.gz").write_bytes(gzip.compress((tmp_path / "vectors.bin").read_bytes()))
    assert WordVectors(Weights.local(tmp_path / "vectors.gz"), VECTORS).likeness("cup", "mug") > 0.7


@pytest.mark.parametrize("content", [b"", b"the 0.1 0.2\n", b"3 300\nthe \0\0", b"\xff\xfe"])
def test_a_bad_file_of_vectors_is_named(tmp_path, content):
    (tmp_path / "bad.bin").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.bin: not a whole file"):
        WordVectors(Weights.local(tmp_path / "bad.bin"), ["the"])
