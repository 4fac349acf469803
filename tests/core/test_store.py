import fcntl
from pathlib import Path

import h5py
import numpy as np
import pytest

from stepalign.core.errors import InputError
from stepalign.core.store import open_store, write_store
from stepalign.core.streams import prefetch


def test_a_store_describes_itself_and_opens_without_a_lock(tmp_path):
    with write_store(tmp_path / "a.h5", {"rate": 2}, "model@1") as store:
        store.append([0, 1], value=np.ones((2, 3)), blob=[b"a", b"bc"])
        store.append([2], value=np.zeros((1, 3)), blob=[b"def"])
        assert not (tmp_path / "a.h5").exists()
    with (tmp_path / "a.h5").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        with open_store(tmp_path / "a.h5") as file:
            assert dict(file.attrs) == {"format": 1, "settings": '{"rate": 2}', "model": "model@1"}
            assert file["value"][:, 0].tolist() == [1, 1, 0]
            assert list(map(bytes, file["blob"])) == [b"a", b"bc", b"def"]


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match="full"), write_store(tmp_path / "a.h5", {}) as store:
        store.append([0], value=np.ones((1, 3)))
        raise OSError("disk full")
    assert not list(tmp_path.iterdir())


def test_a_later_format_is_refused(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.attrs["format"] = 99
    with pytest.raises(InputError, match="format 99"):
        open_store(tmp_path / "a.h5")


def test_the_released_format_opens_whole():
    with open_store(Path(__file__).parents[1] / "fixtures/v1/embeddings.h5") as file:
        assert file["time_s"][:].tolist() == [0, 5, 10, 15, 20]
        assert np.linalg.norm(file["embedding"][:].astype(float), axis=1) == pytest.approx(np.ones(5), abs=1e-2)
        assert file.attrs["duration_s"] == 25
        assert file.attrs["model"].startswith("google/siglip2-base-patch16-224@")


def test_prefetching_keeps_order_and_passes_errors_on():
    assert list(prefetch([0, None, 2], ahead=5)) == [0, None, 2]
    with pytest.raises(ZeroDivisionError):
        list(prefetch(1 / n for n in (1, 0)))
