import numpy as np

from stepalign.core.spans import Span
from stepalign.paper.objects.scores import main_objects, score_objects
from stepalign.paper.objects.votes import Votes, read_votes, write_votes

NAMES = ["bowl", "egg", "fork", "pan", "crème"]


def votes_for(winners):
    return Votes(np.arange(len(winners), dtype=float), (np.array(winners)[:, None] + [0, 1, 2]) % 5, NAMES)


def test_a_segment_gets_the_three_most_voted_objects_of_its_own_frames():
    votes = votes_for([4, 4, 4, 4, 4, 0, 3, 1, 3, 2, 1, 3, 2, 1, 3, 0])
    wide, narrow, between = votes.label([Span(5, 15, 2, "stir", ("true object",)), Span(0, 5), Span(6.6, 6.9)])
    assert wide == Span(5, 15, 2, "stir", ("pan", "egg", "fork"))
    assert (narrow.objects, between.objects) == (("crème",), ("egg",))


def test_a_frames_label_is_the_first_object_of_the_action_that_started_last():
    actions = [Span(1, 5, objects=("egg", "pan")), Span(2, 3, objects=("fork",)), Span(5, 6)]
    assert main_objects(actions, np.arange(7)).tolist() == ["", "egg", "fork", "egg", "egg", "", ""]


def test_accuracy_counts_action_frames_and_an_unknown_object_is_missed():
    actions = {"a": [Span(1, 4, objects=("fork",)), Span(4, 5, objects=("whisk",))]}
    scores = score_objects({"a": votes_for([2, 2, 1, 3, 0, 2]), "training": votes_for([0])}, actions)
    assert scores == {"frames": 4, "top1": 0.25, "top3": 0.5}


def test_the_store_round_trips(tmp_path):
    written = {"b": votes_for([4, 1, 2]), "a": votes_for([3])}
    write_votes(tmp_path / "votes.h5", written, {}, "a model")
    read = read_votes(tmp_path / "votes.h5")
    assert list(read) == ["b", "a"]
    for name, votes in written.items():
        assert read[name].names == NAMES
        assert np.array_equal(read[name].times_s, votes.times_s)
        assert np.array_equal(read[name].ranked, votes.ranked)
