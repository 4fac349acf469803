from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepalign.config.paper_networks import Bojanowski
from stepalign.core.errors import InputError
from stepalign.core.spans import Span, steps_at
from stepalign.outputs.scores.measures import score
from stepalign.paper.bojanowski.baseline import align, sentences
from stepalign.paper.bojanowski.solver import Priors, Programme, cheapest_path

RECIPES = [["cut", "pour", "mix"], ["wash", "mix", "cut", "serve"]]
SETTINGS = Bojanowski(iterations=60)


def all_paths(sentence_count, intervals):
    for starts in combinations(range(1, intervals), sentence_count - 1):
        yield np.searchsorted(starts, np.arange(intervals), "right")


def objective(assignment, videos, texts, priors):
    """The cost as the method states it, with the regression solved outright."""
    features = np.concatenate(videos)
    words = np.concatenate([y.T @ text for y, text in zip(assignment, texts, strict=True)])
    features, words, count = features - features.mean(0), words - words.mean(0), len(features)
    weights = np.linalg.solve(features.T @ features + count * priors.ridge * np.eye(3), features.T @ words)
    cost = np.square(words - features @ weights).sum() / (2 * count) + priors.ridge * np.square(weights).sum() / 2
    for y in assignment:
        usual = y.shape[1] / len(y)
        cost += priors.duration_weight * np.square(y.sum(1) - usual).sum() / (2 * usual * count)
        off = np.subtract.outer(*((np.arange(size) + 0.5) / size for size in y.shape))
        cost += priors.path_weight * y[abs(off) > priors.band].sum() / count
    return cost


@given(st.integers(1, 4), st.integers(0, 5), st.integers(0, 1000))
def test_the_dynamic_programme_finds_the_cheapest_of_all_paths(count, spare, seed):
    cost = np.random.default_rng(seed).normal(size=(count, count + spare))
    best = min(all_paths(*cost.shape), key=lambda path: cost[path, np.arange(len(path))].sum())
    assert cheapest_path(cost).tolist() == best.tolist()


@pytest.mark.parametrize("priors", [Priors(0.1, 0, 0, 0.2), Priors(0.01, 0.7, 0.3, 0.2)])
def test_the_relaxed_solution_minimises_the_stated_cost(priors):
    rng = np.random.default_rng(0)
    videos, texts = [rng.normal(size=(n, 3)) for n in (7, 6)], [rng.normal(size=(n, 2)) for n in (3, 4)]
    relaxed = Programme(videos, texts).relax(priors, 2000)
    least = objective(relaxed, videos, texts, priors)
    assert all((y > -1e-9).all() and np.allclose(y.sum(0), 1) for y in relaxed)
    for index, y in enumerate(relaxed):
        for path in all_paths(*y.shape):
            nudged = list(relaxed)
            nudged[index] = 0.95 * y + 0.05 * np.eye(len(y))[path].T
            assert objective(nudged, videos, texts, priors) > least - 2e-5


def test_steps_become_bags_of_verbs_between_empty_sentences():
    bags = sentences([["cut"], ["mix", "cut"], []], ["cut", "mix"])
    assert np.allclose(bags, [[0, 0], [1, 0], [0, 0], [0.5**0.5] * 2, [0, 0], [0, 0], [0, 0]])


@dataclass
class Video:
    """Each verb lights one of 20 noisy features."""

    verbs: list
    truth: list
    duration_s: float

    def pooled(self, edges_s):
        known = sorted({verb for recipe in RECIPES for verb in recipe})
        lit = np.array([19, *map(known.index, self.verbs)])[steps_at(self.truth, (edges_s[1:] + edges_s[:-1]) / 2)]
        return (np.eye(20)[lit] + np.random.default_rng(0).normal(0, 0.2, (len(lit), 20))).astype(np.float32)


def make_videos(count=12):
    rng, videos = np.random.default_rng(0), {}
    for number in range(count):
        verbs = RECIPES[number % 2]
        edges_s = np.cumsum(rng.integers(3, 25, 2 * len(verbs) + 1)).tolist()
        truth = [Span(*edges_s[2 * index : 2 * index + 2], index + 1) for index in range(len(verbs))]
        videos[str(number)] = Video(verbs, truth, edges_s[-1])
    return videos, {name: [[verb] for verb in video.verbs] for name, video in videos.items()}


def test_it_recovers_uneven_steps_that_equal_slices_miss():
    videos, verbs = make_videos()
    truth = {name: video.truth for name, video in videos.items()}
    training, testing = dict(list(truth.items())[:4]), dict(list(truth.items())[4:])
    assert score(testing, align(videos, verbs, training, SETTINGS)[1]).f1 > 0.85

    slices = {}
    for name, video in videos.items():
        edges_s = np.linspace(0, video.duration_s, 2 * len(video.verbs) + 2)
        slices[name] = [Span(*edges_s[2 * span.step - 1 : 2 * span.step + 1], span.step) for span in video.truth]
    assert score(testing, slices).f1 < 0.7


def test_the_training_labels_choose_the_priors():
    videos, verbs = make_videos(6)
    settings = Bojanowski(iterations=60, ridges=[0.01], duration_weights=[0.1], path_weights=[0, 100], band=0.07)
    chosen = []
    for weight in settings.path_weights:
        only = settings.model_copy(update={"path_weights": [weight]})
        _, steps = align(videos, verbs, {"0": videos["0"].truth}, only)
        chosen.append(align(videos, verbs, steps, settings)[0]["path_weight"])
    assert chosen == [0, 100]


def test_a_video_with_fewer_intervals_than_sentences_still_gets_every_step():
    videos, verbs = make_videos(2)
    videos["1"].duration_s = 0.5
    _, steps = align(videos, verbs, {"0": videos["0"].truth}, SETTINGS)
    assert [span.step for span in steps["1"]] == [1, 2, 3, 4]
    assert steps["1"][-1].end_s < 0.5


def test_what_cannot_be_aligned_is_refused():
    videos, verbs = make_videos(1)
    with pytest.raises(InputError, match="labelled step"):
        align(videos, verbs, {"0": []}, SETTINGS)
    with pytest.raises(InputError, match="no verb"):
        align(videos, {"0": [[], [], []]}, {"0": videos["0"].truth}, SETTINGS)
