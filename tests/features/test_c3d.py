import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from miniature.networks import C3D_NARROWING, c3d_tensors

from stepalign.config.stores import C3DSettings
from stepalign.core.errors import InputError
from stepalign.features.c3d.extract import windows
from stepalign.features.c3d.network import C3D, load_c3d
from stepalign.video.frames import Frame

NARROW = C3DSettings(narrowing=C3D_NARROWING)


@given(count=st.integers(1, 70), stride=st.integers(1, 16))
def test_windows_cover_every_frame_and_no_more(count, stride):
    found = list(windows((Frame(number, np.array(number)) for number in range(count)), stride))
    starts = range(0, max(count - 16, 0) + stride, stride)
    assert [clip.tolist() for _, clip in found] == [[min(start + n, count - 1) for n in range(16)] for start in starts]
    assert all(time_s == (clip[0] + clip[-1]) / 2 for time_s, clip in found)


def test_a_checkpoint_of_the_published_size_loads(tmp_path):
    tensors = c3d_tensors()
    assert sum(tensor.numel() for tensor in tensors.values()) == 77_995_776
    torch.save(tensors, tmp_path / "c3d.pth", _use_new_zipfile_serialization=False)  # as torch wrote files in 2020
    with torch.no_grad():
        fc7 = load_c3d(tmp_path / "c3d.pth", C3DSettings())(torch.full((1, 16, 112, 112, 3), 200, dtype=torch.uint8))
    assert fc7.shape == (1, 4096)
    assert fc7.min() == 0 < fc7.max()


def test_a_wrapped_checkpoint_with_its_classifier_loads(tmp_path):
    tensors = c3d_tensors(C3D_NARROWING) | {"fc8.weight": torch.zeros(487, 4), "fc8.bias": torch.zeros(487)}
    torch.save({"state_dict": {f"backbone.{name}": value for name, value in tensors.items()}}, tmp_path / "c3d.pth")
    assert torch.equal(load_c3d(tmp_path / "c3d.pth", NARROW).fc7.weight, tensors["fc7.weight"])


@pytest.mark.parametrize("change", [{"fc7.bias": None}, {"fc9.bias": torch.zeros(1)}, {"fc6.bias": torch.zeros(1)}])
def test_loading_is_strict(tmp_path, change):
    tensors = c3d_tensors(C3D_NARROWING) | change
    torch.save({name: value for name, value in tensors.items() if value is not None}, tmp_path / "c3d.pth")
    with pytest.raises(InputError, match=f"c3d.pth: not the layout of C3D.*{next(iter(change))}"):
        load_c3d(tmp_path / "c3d.pth", NARROW)


def test_files_that_are_not_plain_tensors_are_refused(tmp_path):
    (tmp_path / "page.pth").write_text("<html>Not found</html>")
    (tmp_path / "empty.pth").touch()
    torch.save(C3D(NARROW), tmp_path / "pickled.pth")
    for path in tmp_path.iterdir():
        with pytest.raises(InputError, match="not a PyTorch checkpoint of plain tensors"):
            load_c3d(path, NARROW)


@pytest.mark.parametrize(
    ("settings", "seen"),
    [({}, [96, -17, -118]), ({"channel_order": "bgr", "mean": (90, 98, 101)}, [-80, 2, 99])],
)
def test_channel_order_and_mean_belong_to_the_weights(settings, seen):
    network, inputs = C3D(C3DSettings(narrowing=32, **settings)), []
    network.conv1a.register_forward_pre_hook(lambda _, arguments: inputs.extend(arguments))
    network(torch.tensor([200, 100, 10], dtype=torch.uint8).expand(1, 16, 112, 112, 3))
    assert inputs[0][0, :, 0, 0, 0].tolist() == seen
