from dataclasses import replace
from functools import reduce
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from stepalign.alignment.belief import Belief
from stepalign.alignment.calibration import Calibration
from stepalign.alignment.chain import Chain, ChainConstants, forward_backward
from stepalign.alignment.decode import align, beliefs, decode
from stepalign.alignment.judge import judge
from stepalign.alignment.semi_markov import CUT_SHORT, SemiMarkov, VideoConstants
from stepalign.core.spans import steps_at
from stepalign.evidence.table import ACTIONS, FRAMES, Evidence

BOTH_MODELS = pytest.mark.parametrize("source", [FRAMES, ""])


def scores_for(shown, steps, margin=4.0):
    return np.where(np.array(shown)[:, None] == np.arange(1, steps + 1), margin, -margin)


def video(shown, steps, source=FRAMES, each_s=10, rate=2, noise=0.0):
    scores = np.repeat(scores_for(shown, steps), round(each_s * rate), axis=0)
    scores += np.random.default_rng(0).normal(0, noise, scores.shape)
    return replace(Evidence.of_frames((np.arange(len(scores)) + 0.5) / rate, len(scores) / rate, scores), source=source)


def table(scores, features=None, source=ACTIONS):
    start_s = 3.0 * np.arange(len(scores))
    return Evidence(start_s, start_s + 2, np.array(scores, float), np.ones(len(scores)), features, source)


def found(evidence, **options):
    return [span.step for span in align({"": evidence}, **options)[""]]


@BOTH_MODELS
@pytest.mark.parametrize(
    "shown", [[1, 2, 3, 4], [1, 3, 2, 4], [4, 3, 2, 1], [1, 2, 1, 2, 3], [1, 4], [0, 2, 0, 2, 0], [3], [0]]
)
def test_steps_may_swap_repeat_interleave_or_be_missing(shown, source):
    assert found(video(shown, 4, source)) == [step for step in shown if step]


@BOTH_MODELS
def test_a_recipe_of_one_step(source):
    (span,) = align({"": video([0, 1, 0], 1, source)})[""]
    assert (span.start_s, span.end_s) == pytest.approx((10, 20), abs=1)


@BOTH_MODELS
@pytest.mark.parametrize("rate", [0.25, 1, 2, 8])
def test_steps_that_last_minutes_survive_noise_at_any_sampling_rate(rate, source):
    spans = align({"": video([1, 0, 3, 2], 3, source, each_s=240, rate=rate, noise=2)})[""]
    assert np.mean(steps_at(spans, np.arange(960) + 0.5) == np.repeat([1, 0, 3, 2], 240)) > 0.97
    assert len(spans) <= 6


@BOTH_MODELS
def test_order_tells_two_steps_with_the_same_words_apart(source):
    first_or_last, middle = [4, -4, 4], [-4, 4, -4]
    evidence = table([first_or_last] * 3 + [middle] * 3 + [first_or_last] * 3, source=source)
    assert found(evidence) == [1] * 3 + [2] * 3 + [3] * 3


@BOTH_MODELS
def test_with_order_0_the_written_order_changes_nothing(source):
    scores, listed = np.random.default_rng(0).normal(size=(30, 4)), [2, 0, 3, 1]

    def differs(order):
        both = beliefs({"a": table(scores, source=source), "b": table(scores[:, listed], source=source)}, order=order)
        return np.abs(both["a"].posterior[:, 1:][:, listed] - both["b"].posterior[:, 1:]).max()

    assert differs(0) < 1e-9
    assert differs(1) > 0.1


@BOTH_MODELS
def test_a_skipped_step_is_not_forced_onto_the_gap_between_its_neighbours(source):
    assert 2 not in found(table([[4, -4, -4]] * 5 + [[-4, -4, -4]] + [[-4, -4, 4]] * 5, source=source))


def test_a_swap_needs_less_evidence_than_any_other_disorder():
    def faint(shown):
        return found(replace(clear := video(shown, 5), scores=clear.scores / 8))

    assert faint([1, 3, 2, 4, 5]) == [1, 3, 2, 4, 5]
    assert faint([1, 4, 3, 2, 5]) != [1, 4, 3, 2, 5]


def test_boundaries_go_where_the_picture_changes():
    silent = replace(video([0, 0], 2), scores=np.zeros((40, 2)))
    starts = [align({"": replace(silent, change=10.0 * (np.arange(40) == cut))})[""][-1].start_s for cut in (16, 24)]
    assert starts == [8, 12]


def test_an_unsure_step_that_is_nowhere_the_likeliest_keeps_its_best_time():
    posterior = np.array([[0.1, 0.9, 0], [0.1, 0.7, 0.2], [0.1, 0.5, 0.4], [0.15, 0.5, 0.35], [0.9, 0.1, 0]])
    decoded = judge(Belief(table(np.zeros((5, 2))), posterior), Calibration((1, 0), (1, 0, 0, 0)))
    assert [(span.start_s, span.step) for span in decoded.spans] == [(0, 1), (3, 1), (6, 2), (9, 2)]
    assert [str(each) for each in decoded.verdicts] == ["done (90%)", "unsure (40%)"]


def test_order_alone_makes_no_step_done():
    verdicts = decode({"": replace(video([0] * 5, 5), scores=np.zeros((100, 5)))})[""].verdicts
    assert {each.verdict for each in verdicts} == {"unsure"}


@pytest.mark.parametrize("order", [0, 1])
def test_the_videos_posterior_is_that_of_its_transition_matrices(order):
    random = np.random.default_rng(0)
    evidence = replace(table(random.normal(size=(7, 3))), change=random.normal(size=7), activity=random.random(7))
    model = SemiMarkov(evidence, VideoConstants(), order)
    states = len(model.step)
    to_entries, to_targets = np.eye(states)[model.entries], np.eye(states + len(model.moves))[model.target]
    emitted = np.exp(np.column_stack([np.zeros(7), evidence.scores]))[:, model.step]

    def link(index):
        onward = to_targets @ np.vstack([np.eye(states), model.boundary[index] * model.moves @ to_entries])
        return (np.diag(1 - model.hazard(index)) + model.hazard(index)[:, None] * onward) * emitted[index]

    first, last = model.moves[0] @ to_entries * emitted[0], model.last / model.last.sum() + CUT_SHORT
    for index, row in enumerate(model.posterior(evidence.scores)):
        before, after = (
            reduce(np.matmul, map(link, part), np.eye(states)) for part in np.split(np.arange(1, 7), [index])
        )
        joint = (first @ before) * (after @ last)
        assert row == pytest.approx(np.bincount(model.step, joint) / joint.sum())


def test_forward_backward_is_the_sum_over_all_paths():
    random = np.random.default_rng(0)
    likelihood, weight = random.random((5, 4)), random.random(5)
    chain, expected = Chain(2, weight, ChainConstants()), np.zeros((5, 4))
    moves = [(1 - part) * np.eye(4) + part * chain.moves for part in weight[1:]]
    for path in product(range(4), repeat=5):
        links = [move[pair] for move, pair in zip(moves, pairwise(path), strict=True)]
        chance = chain.first[path[0]] * np.prod(links) * likelihood[range(5), path].prod() * chain.last[path[-1]]
        expected[range(5), path] += chance
    states = forward_backward(likelihood, weight, chain.moves, chain.first, chain.last)
    assert chain.moves.sum(axis=1) == pytest.approx(1)
    assert states == pytest.approx(expected / expected.sum(axis=1, keepdims=True))


@given(
    arrays(float, st.tuples(st.integers(1, 20), st.integers(1, 6)), elements=st.floats(-1e4, 1e4)),
    st.sampled_from([0.01, 1, 60]),
    st.floats(0, 1),
    st.sampled_from([FRAMES, ACTIONS, ""]),
)
def test_spans_are_in_order_inside_the_video_and_name_real_steps(scores, rate, order, source):
    evidence = replace(Evidence.of_frames(np.arange(len(scores)) / rate, len(scores) / rate, scores), source=source)
    spans = align({"": evidence}, order=order)[""]
    edges = [0, *(edge for span in spans for edge in (span.start_s, span.end_s)), len(scores) / rate]
    assert edges == sorted(edges)
    assert all(1 <= span.step <= scores.shape[1] and 0 <= span.confidence <= 1 for span in spans)


def test_spans_cover_only_the_rows_of_a_table():
    spans = align({"": table(scores_for([1, 1], 1))})[""]
    assert [(span.start_s, span.end_s) for span in spans] == [(0, 2), (3, 5)]


def test_clearer_evidence_gives_more_confidence():
    faint, clear = (align({"": table([[margin]])})[""][0].confidence for margin in (1.5, 8))
    assert faint < clear


@pytest.mark.parametrize("source", [FRAMES, ACTIONS])
def test_other_recordings_lend_their_steps_unless_that_is_switched_off(source):
    shown = [0] * 6 + [1] * 6 + [2] * 6
    looks, clear = np.eye(3, dtype=np.float16)[shown], scores_for(shown, 2)
    faint = clear.copy()
    faint[6:12, 0] = -3
    recordings = {name: table(clear, looks, source) for name in "abcdefghijkl"} | {"faint": table(faint, looks, source)}
    assert [span.step for span in align(recordings)["faint"]].count(1) >= 5
    assert 1 not in found(recordings["faint"])
    assert align(recordings, adapt=False)["faint"] == align({"": recordings["faint"]})[""]


def test_videos_and_tables_of_one_recipe_do_not_share_features():
    scores = scores_for([1, 2], 2)
    mixed = {"video": table(scores, np.eye(2, 5), FRAMES), "table": table(scores, np.eye(2, 7), ACTIONS)}
    assert align(mixed) == {name: align({name: each})[name] for name, each in mixed.items()}
