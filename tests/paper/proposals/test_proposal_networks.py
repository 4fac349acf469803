"""Both proposers, from stores and label files to the fold's table, on features whose actions are known."""

import numpy as np
import pytest
import torch

from stepalign.config.paper_networks import Bilstm, Daps
from stepalign.core.errors import InputError
from stepalign.core.spans import Span, owners
from stepalign.core.store import write_store
from stepalign.features.join import FeatureReader
from stepalign.networks.model_file import load_model
from stepalign.networks.runtime import Runtime
from stepalign.paper.proposals.bilstm import BilstmNetwork, action_probability, bilstm_task
from stepalign.paper.proposals.bilstm_fold import run_bilstm
from stepalign.paper.proposals.daps import Clips
from stepalign.paper.proposals.daps_fold import run_daps
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments_file import read_proposals

FPS, WIDTH = 24, 24
DURATIONS_S = [100] * 7 + [7.5] + [100, 100, 5, 0.1]
TRAINING = 8
DEVICES = ["cpu", *(["cuda"] if torch.cuda.is_available() else [])]
PROPOSERS = {
    "bilstm": (run_bilstm, Bilstm(hidden_units=16, epochs=4, learning_rate=0.01, window_frames=160)),
    "daps": (
        run_daps,
        Daps(
            components=8,
            window_clips=24,
            stride_clips=2,
            bins=12,
            anchors=16,
            hidden_units=32,
            epochs=20,
            learning_rate=0.01,
        ),
    ),
}


def write_video(folder, number, duration_s, flipped=False):
    """Noise around a large offset, shifted in a few features while an action goes on."""
    rng = np.random.default_rng(number)
    edges_s = np.cumsum(rng.uniform(1.2, 3.5, 100)).reshape(-1, 2).round(2)
    actions = [Span(start_s, end_s) for start_s, end_s in edges_s.tolist() if end_s < duration_s]
    frames_s = np.arange(0, duration_s, 1 / FPS)
    clips_s = frames_s[::8]
    features = 50 + rng.normal(size=(len(clips_s), WIDTH))
    features[(owners(actions, clips_s) >= 0) != flipped, :6] += 2
    with write_store(folder / f"{number}.h5", {}) as store:
        store.append(clips_s, fc7=features.astype(np.float16))
        store.file["frames/time_s"], store.attrs["duration_s"] = frames_s, duration_s
    return str(number), FeatureReader({"c3d": folder / f"{number}.h5"}), actions


def run(proposer, folder, device="cpu", flip_test_videos=False):
    folder.mkdir(exist_ok=True)
    made = [write_video(folder, n, length, flip_test_videos and n >= TRAINING) for n, length in enumerate(DURATIONS_S)]
    function, settings = PROPOSERS[proposer]
    videos = {name: reader for name, reader, _ in made}
    training = {name: actions for name, _, actions in made[:TRAINING]}
    function(videos, training, settings, Runtime(device), None, folder / "model", folder / "proposals.csv")
    return {name: actions for name, _, actions in made[TRAINING:]}, read_proposals(folder / "proposals.csv")


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("proposer", "least_f1"), [("bilstm", 0.95), ("daps", 0.8)])
def test_the_actions_of_unseen_videos_are_found_and_leave_no_trace_in_the_model(tmp_path, proposer, least_f1, device):
    truth, proposed = run(proposer, tmp_path / "plain", device)
    assert score_proposals(truth, proposed)[0]["f1"] >= least_f1
    assert all(0 <= span.start_s < span.end_s <= DURATIONS_S[int(v)] for v, spans in proposed.items() for span in spans)
    assert load_model(tmp_path / "plain/model")[1]["trained_on"] == [str(number) for number in range(TRAINING)]

    truth, proposed = run(proposer, tmp_path / "flipped", device, flip_test_videos=True)
    assert score_proposals(truth, proposed)[0]["f1"] < 0.2
    assert (tmp_path / "plain/model").read_bytes() == (tmp_path / "flipped/model").read_bytes()


def test_a_fold_without_labelled_actions_is_refused(tmp_path):
    with pytest.raises(InputError, match="none of the fold's training videos"):
        run_bilstm({}, {"a": []}, Bilstm(), Runtime(), None, tmp_path / "model", tmp_path / "proposals.csv")


def test_daps_says_when_no_action_fits_its_window(tmp_path):
    _, reader, actions = write_video(tmp_path, 0, 30)
    with pytest.raises(InputError, match=r"raise daps\.window_clips"):
        run_daps({"0": reader}, {"0": actions}, Daps(window_clips=2), Runtime(), None, tmp_path / "m", tmp_path / "p")


class Counting:
    """Each frame's one feature is its number."""

    def __init__(self, frames):
        self.times_s, self.duration_s, self.longest_read = np.arange(frames), frames, 0

    def read(self, start, stop):
        self.longest_read = max(self.longest_read, stop - start)
        return self.times_s[start:stop, None].astype(np.float32)


@pytest.mark.parametrize("frames", [1, 23, 24, 32, 33, 200])
def test_windows_cover_every_frame_and_no_more_than_one_is_read_at_once(frames):
    video, rng = Counting(frames), np.random.default_rng(frames)
    task = bilstm_task([video], [[Span(10, 20)]], Bilstm(window_frames=32))
    seen = {}
    for batch in task.plan(rng):
        features, wanted = task.load(batch, rng)
        seen |= dict(zip(features.ravel().tolist(), wanted.ravel().tolist(), strict=True))
    assert seen == {frame: 10 <= frame < 20 for frame in range(frames)}

    echo = BilstmNetwork(np.zeros(1), np.ones(1), 1)
    echo.forward = lambda features: features[..., 0] / 100
    assert action_probability(echo, video, 32) == pytest.approx(1 / (1 + np.exp(-video.times_s / 100)))
    assert video.longest_read <= 32


def test_the_default_network_is_the_papers():
    task = bilstm_task([Counting(5)], [[Span(0, 2)]], Bilstm())
    lstm = (model := task.build()).lstm
    assert (lstm.num_layers, lstm.hidden_size, lstm.bidirectional) == (1, 300, True)
    assert (task.optimiser(model).defaults["lr"], Bilstm().epochs, Bilstm().min_frames) == (1e-4, 10, 10)


def test_daps_bins_are_means_even_when_there_are_more_bins_than_clips():
    clips = Clips(np.arange(4, dtype=np.float32)[:, None], np.arange(5.0))
    windows = clips.windows(Daps())
    assert clips.binned(windows, 2).ravel().tolist() == [0.5, 2.5]
    assert clips.binned(windows, 8).ravel().tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
