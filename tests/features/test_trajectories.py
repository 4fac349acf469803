import cv2
import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import norm

from stepalign.config.stores import CodebookSettings, TrajectorySettings
from stepalign.core.errors import InputError
from stepalign.core.store import open_store
from stepalign.features.join import FeatureReader
from stepalign.features.trajectories.codebook import Channel
from stepalign.features.trajectories.extract import extract_trajectories
from stepalign.features.trajectories.fit import draw_sample, fit_codebook
from stepalign.features.trajectories.store import CHANNELS, read_tracks
from stepalign.features.trajectories.tracker import follow


def panning(patch_step):
    """The camera pans 3 pixels a frame, while a patch moves over the scene."""
    rng = np.random.default_rng(0)
    ground, patch = (cv2.resize(rng.integers(0, 256, (n, n), np.uint8), (4 * n, 4 * n)) for n in (80, 12))
    for number in range(16):
        world, (left, top) = ground.copy(), np.array([110, 50]) + number * np.array(patch_step)
        world[top : top + 48, left : left + 48] = patch
        yield number, np.ascontiguousarray(world[:180, 3 * number : 3 * number + 240])


def test_camera_motion_alone_leaves_no_tracks():
    (tracks,) = follow(panning((0, 0)), TrajectorySettings())
    assert len(tracks.descriptors) == 0


@pytest.mark.parametrize(("step", "direction"), [((2, 0), 0), ((0, 2), 2), ((-2, 0), 4)])
def test_tracks_lie_on_what_moves_and_give_its_direction(step, direction):
    (tracks,) = follow(panning(step), TrajectorySettings())
    assert tracks.time_s == 7.5
    assert len(tracks.descriptors) > 10
    swept_centre, swept_reach = (134, 74) + 7.5 * np.array(step), 24 + 7.5 * np.abs(step)
    assert (np.abs(tracks.xy - swept_centre) < swept_reach + 6).all()
    flow = tracks.descriptors[:, CHANNELS["hof"]].reshape(-1, 9).mean(axis=0)
    assert flow[:8].argmax() == direction
    assert np.linalg.norm(tracks.descriptors / 255, axis=1) == pytest.approx(2, abs=0.02)  # four of unit length


def test_a_fisher_vector_is_the_gradient_of_the_likelihood():
    rng = np.random.default_rng(0)
    points, priors = rng.normal(size=(50, 3)), np.array([0.3, 0.7])
    mixture = np.stack([rng.normal(size=(2, 3)), rng.uniform(0.5, 2, (2, 3))])

    def likelihood(means, deviations):
        return logsumexp(norm.logpdf(points[:, None], means, deviations).sum(axis=2), axis=1, b=priors).sum()

    nudges = 1e-6 * np.eye(12).reshape(12, 2, 2, 3)
    gradient = np.reshape([likelihood(*mixture + nudge) - likelihood(*mixture - nudge) for nudge in nudges], (2, 2, 3))
    whitened = (gradient * mixture[1] / np.sqrt(np.outer([1, 2], priors))[..., None]).ravel()
    expected = np.sign(whitened) * np.sqrt(np.abs(whitened))
    channel = Channel(np.zeros(3), np.eye(3), priors, *mixture, words=mixture[0])
    assert channel.fisher_vector(points) == pytest.approx(expected / np.linalg.norm(expected), abs=1e-4)
    assert channel.bag_of_words(mixture[0][[0, 1, 1, 1]]).tolist() == [0.25, 0.75]
    assert not channel.fisher_vector(points[:0]).any() and not channel.bag_of_words(points[:0]).any()


@pytest.fixture(scope="module")
def trajectories(extraction):
    job = extraction("trajectories")
    extract_trajectories(job, TrajectorySettings(side=160, every=3))
    return job.output


def test_encodings_tell_cutting_from_washing(scene, small, trajectories, tmp_path):
    fit_codebook([trajectories], small.codebook).write(tmp_path / "codebook")
    for name, width in (("idt_fisher", 2 * 396), ("idt_words", 3 * 16)):
        reader = FeatureReader({name: trajectories}, tmp_path / "codebook")
        assert (reader.width, len(reader)) == (width, len(scene.times_s))
        cut, wash = (
            reader.pooled(np.linspace(action.start_s + 0.2, action.end_s - 0.2, 3))
            for verb in ("cut", "wash")
            for action in scene.actions
            if action.verb == verb
        )
        assert max(np.linalg.norm(a - b) for a, b in (cut, wash)) < np.linalg.norm(cut[0] - wash[0])


def test_the_sample_is_of_real_tracks_and_too_few_are_refused(trajectories):
    with open_store(trajectories) as store:
        tracks = np.concatenate(read_tracks(store, 0, 10**6))
    assert np.array_equal(draw_sample([trajectories] * 2, 10**6, np.random.default_rng(0)), [*tracks, *tracks])
    assert len(draw_sample([trajectories], 50, np.random.default_rng(0))) == 50
    with pytest.raises(InputError, match=f"gave {len(tracks)} trajectories"):
        fit_codebook([trajectories], CodebookSettings(words=10**4))
