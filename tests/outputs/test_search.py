import shutil
from pathlib import Path

import numpy as np
import pytest

from stepalign.api import search
from stepalign.cli.search import search as search_command
from stepalign.config.general import Embeddings, Models
from stepalign.core.errors import InputError
from stepalign.core.store import write_store
from stepalign.features.embeddings.extract import embed_video
from stepalign.networks.runtime import quickest
from stepalign.networks.weights import Weights, fetch
from stepalign.outputs.search import best_moments

EXAMPLES = Path(__file__).parents[2] / "examples"


def store_of(path, cosines, model=""):
    """Two frames a second, at these cosines to the first axis."""
    with write_store(path, {}, model) as store:
        store.attrs.update(name=path.stem, duration_s=len(cosines) / 2)
        store.append(
            np.arange(len(cosines)) / 2, embedding=np.stack([cosines, np.sqrt(1 - cosines**2)], 1).astype("f2")
        )
    return path


def test_moments_are_stretches_ranked_across_videos_and_one_odd_frame_is_not_the_best(tmp_path):
    first, second = np.zeros((2, 200))
    first[20:40], first[150], second[100:120] = 0.2, 0.5, 0.3
    stores = [store_of(tmp_path / "a.h5", first), store_of(tmp_path / "b.h5", second)]
    moments = best_moments(np.array([1, 0], np.float32), stores, 3)
    assert [moment.video for moment in moments] == ["b", "a", "a"]
    times_s = [time_s for moment in moments[:2] for time_s in (moment.start_s, moment.end_s)]
    assert times_s == pytest.approx([50, 60, 10, 20], abs=0.5)


def test_a_single_frame_is_one_moment(tmp_path):
    (moment,) = best_moments(np.array([1, 0], np.float32), [store_of(tmp_path / "a.h5", np.zeros(1))], 5)
    assert (moment.start_s, moment.end_s) == (0, 0.5)


def test_refusals(tmp_path):
    with pytest.raises(InputError, match="no video has been embedded"):
        search("stir", tmp_path)
    store_of(tmp_path / "results/embeddings/lab/a.h5", np.zeros(4), "older@1")
    Weights("newer", tmp_path, "2").write(tmp_path / "results/models/embeddings.json")
    with pytest.raises(InputError, match="another model than newer"):
        search("stir", tmp_path)
    with pytest.raises(InputError, match="description is empty"):
        search(" ", tmp_path)


def test_real_footage_is_found_after_the_video_is_gone(tmp_path, capsys):
    weights, video = fetch(Models().embeddings), Path(shutil.copy(EXAMPLES / "videos/take4.mp4", tmp_path))
    weights.write(tmp_path / "results/models/embeddings.json")
    embed_video(video, Embeddings(frames_per_s=1), weights, quickest("cpu"), tmp_path / "results/embeddings/lab/a.h5")
    video.unlink()
    for description, (start_s, end_s) in {"slicing a cucumber": (0, 5), "whisk the batter": (10, 15)}.items():
        best = search(description, tmp_path)[0]
        assert best.start_s <= (start_s + end_s) / 2 < best.end_s <= end_s  # it may begin in the bowl of corn before
    search_command("whisk the batter", tmp_path, top=1, cores=1)
    assert capsys.readouterr().out.splitlines()[1].endswith("take4")
