import tracemalloc

import av
import numpy as np
import pytest

from stepalign.core.store import open_store, write_store
from stepalign.features.appearance.extract import extract_appearance
from stepalign.features.c3d.extract import extract_c3d
from stepalign.features.catalogue import FEATURES, PAPER_FEATURES
from stepalign.features.crops.extract import extract_crops
from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.extract import extract_masks
from stepalign.features.join import FeatureReader
from stepalign.features.motion.extract import extract_motion
from stepalign.features.trajectories.extract import extract_trajectories
from stepalign.inputs.gaze.track import NO_GAZE
from stepalign.networks.weights import fetch
from stepalign.outputs.contact_sheet import draw_contact_sheet

UNEVEN_S = np.cumsum(np.random.default_rng(0).uniform(0.02, 0.06, 3000))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """Every number is the index of its own row."""
    folder = tmp_path_factory.mktemp("join")
    for name, times_s, width in (("c3d", UNEVEN_S[7::8], 4096), ("hands", UNEVEN_S, 4096), ("motion", UNEVEN_S, 9)):
        with write_store(folder / name, {}) as store:
            store.attrs["duration_s"] = UNEVEN_S[-1] + 0.04
            store.append(times_s, **{FEATURES[name].array: np.indices((len(times_s), width), np.int16)[0]})
    return FeatureReader({name: folder / name for name in PAPER_FEATURES})


def test_the_papers_features_join_by_time_into_8201_numbers(reader):
    assert (len(reader), reader.width) == (3000, 8201)
    joined = reader.read(200, 700)
    assert (joined[:, 4096:] == np.arange(200, 700)[:, None]).all()
    assert (joined[:, :4096] == np.abs(UNEVEN_S[200:700, None] - UNEVEN_S[7::8]).argmin(axis=1)[:, None]).all()
    assert reader.read(2990, 4000).shape == (10, 8201)
    assert reader.read(5, 5).shape == (0, 8201)


def test_pooling_averages_each_interval(reader):
    edges_s = [0, UNEVEN_S[601], UNEVEN_S[601] + 0.001, UNEVEN_S[601] + 0.002, UNEVEN_S[611], 10**4]
    assert reader.pooled(edges_s)[:, -1] == pytest.approx([300, 601, 601, 606, 1805])


def test_memory_follows_the_request_and_not_the_video(reader):
    tracemalloc.start()
    reader.at(UNEVEN_S[[0, -1]])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6


def write_video(path, size, count, fps):
    image = np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8)
    with av.open(str(path), "w") as video:
        stream = video.add_stream("libx264", fps, pix_fmt="yuv444p", width=size[0], height=size[1])
        for number in range(count):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(np.roll(image, number, 1), format="rgb24")))
        video.mux(stream.encode())


@pytest.mark.parametrize(
    ("size", "count", "fps", "stored"),
    [((161, 121), 1, 24, 1), ((45, 301), 9, 24, 9), ((160, 120), 40, 60, 20)],
    ids=["one frame", "portrait and shorter than a window", "60 a second"],
)
def test_every_store_of_an_awkward_video_holds_the_same_frames(tmp_path, small, hand_network, size, count, fps, stored):
    write_video(tmp_path / "video.mp4", size, count, fps)
    paths = {name: tmp_path / name for name in ("hand_cues", "hands", "motion", "c3d", "crops", "tracks", "sheet")}
    jobs = {name: Extraction(tmp_path / "video.mp4", path) for name, path in paths.items()}
    extract_masks(jobs["hand_cues"], hand_network)
    extract_appearance(jobs["hands"], fetch(small.models.appearance), small.appearance, paths["hand_cues"])
    extract_motion(jobs["motion"], paths["hand_cues"], small.motion)
    extract_c3d(jobs["c3d"], fetch(small.models.c3d), small.c3d)
    extract_crops(jobs["crops"], NO_GAZE, small.crops)
    extract_trajectories(jobs["tracks"], small.trajectories)
    draw_contact_sheet(jobs["sheet"], paths["hand_cues"], paths["motion"], paths["crops"], small.motion)
    times_s = FeatureReader({"c3d": paths["c3d"]}).times_s
    assert len(times_s) == stored
    for name in paths.keys() - {"sheet"}:
        with open_store(paths[name]) as store:
            assert len(store["time_s"]) > 0
            assert np.array_equal(store.get("frames", store)["time_s"], times_s)
    joined = FeatureReader({name: paths[name] for name in PAPER_FEATURES}).read(0, stored)
    assert joined.shape == (stored, 256 + 512 + 9)
    assert np.isfinite(joined).all() and joined[:, :256].any(axis=1).all()
