import cv2
import numpy as np
import pytest
from safetensors.numpy import load_file

from stepalign.config.stores import HandNetworkSettings
from stepalign.core.errors import InputError
from stepalign.core.store import open_store
from stepalign.core.tensor_file import write_tensors
from stepalign.features.hand_masks.examples import Example, find_pairs, read_pair
from stepalign.features.hand_masks.extract import coverage, extract_masks, input_size
from stepalign.features.hand_masks.store import MaskReader
from stepalign.features.hand_masks.train import epochs_for, train_hand_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import fetch

HAND = np.zeros((48, 64), bool)
HAND[10:40, 8:30] = True


def write_pair(folder, mask, name="a"):
    for part, image in (("Images", HAND * np.uint8(200)), ("Masks", mask)):
        (folder / part).mkdir(exist_ok=True)
        cv2.imwrite(str(folder / part / f"{name}.png"), image)
    return find_pairs(folder / "Images", folder / "Masks")


def test_the_trained_network_finds_hands_in_a_take_it_never_saw(scene, extraction, hand_network):
    job = extraction("hands")
    extract_masks(job, hand_network)
    masks = MaskReader(job.output)
    assert masks.times_s == pytest.approx(scene.times_s)
    found = np.array([cv2.resize(masks.at(time_s) * np.uint8(255), (320, 240)) > 127 for time_s in scene.times_s])
    truth = np.array([scene.hand_mask(frame) for frame in range(len(found))])
    assert (found & truth).sum() / (found | truth).sum() > 0.7
    with open_store(job.output) as store:
        assert store["coverage"][:].mean(axis=1) == pytest.approx(found.mean(axis=(1, 2)), abs=0.01)


def test_a_seed_fixes_the_network(tmp_path, small):
    write_pair(tmp_path, HAND * np.uint8(255), "b")
    pairs, encoder = write_pair(tmp_path, HAND * np.uint8(255)), fetch(small.models.hand_encoder).path

    def last_layer(seed):
        settings = HandNetworkSettings(width=64, height=64, epochs=2, seed=seed)
        train_hand_network(pairs, encoder, tmp_path / "network", settings, Runtime())
        return load_file(tmp_path / "network")["classify.weight"].tobytes()

    assert last_layer(0) == last_layer(0) != last_layer(1)


def test_coverage_runs_row_by_row():
    mask = np.zeros((1, 64, 96), bool)
    mask[0, 16:32, 72:84] = True
    assert coverage(mask)[0].tolist() == [0] * 7 + [0.5] + [0] * 8


@pytest.mark.parametrize(
    "stored",
    [
        HAND * np.uint8(1),
        HAND * np.uint16(1),
        np.dstack([0 * HAND, 0 * HAND, 128 * HAND]).astype(np.uint8),
        np.dstack([*[HAND * 255] * 3, np.full(HAND.shape, 255)]).astype(np.uint8),
        np.dstack([*[np.full(HAND.shape, 255)] * 3, HAND * 255]).astype(np.uint8),
    ],
    ids=["zero and one", "16 bits", "red", "opaque", "white on transparent"],
)
def test_masks_as_tools_save_them(tmp_path, stored):
    (pair,) = write_pair(tmp_path, stored)
    assert (read_pair(*pair)[1] == HAND).all()


def test_augmentation_keeps_image_and_mask_together(tmp_path):
    example = Example.read(write_pair(tmp_path, HAND * np.uint8(255))[0], (64, 64))
    for seed in range(10):
        image, mask = example.augmented(np.random.default_rng(seed))
        assert np.corrcoef(image[..., 1].ravel(), mask.ravel())[0, 1] > 0.9


@pytest.mark.parametrize(
    ("mask", "cause"),
    [(0 * HAND, "every mask is empty"), (255 * ~HAND, "marked as hand"), (255 * HAND.T, "the mask is 48x64")],
)
def test_useless_masks_are_refused(tmp_path, mask, cause):
    with pytest.raises(InputError, match=cause):
        pairs = write_pair(tmp_path, mask.astype(np.uint8))
        train_hand_network(pairs, tmp_path, tmp_path / "network", HandNetworkSettings(), Runtime())


def test_missing_and_broken_files_are_named(tmp_path, extraction):
    with pytest.raises(InputError, match="Images: no JPEG or PNG"):
        find_pairs(tmp_path / "Images", tmp_path / "Masks")
    (pair,) = write_pair(tmp_path, HAND * np.uint8(255))
    (tmp_path / "Images" / "._a.png").touch()
    assert find_pairs(tmp_path / "Images", tmp_path / "Masks") == [pair]
    pair[1].write_bytes(b"")
    with pytest.raises(InputError, match=r"Masks/a\.png: not a readable image"):
        read_pair(*pair)
    (tmp_path / "Images" / "b.JPG").touch()
    with pytest.raises(InputError, match=r"b\.JPG: no mask"):
        find_pairs(tmp_path / "Images", tmp_path / "Masks")
    with pytest.raises(InputError, match="not a hand network"):
        extract_masks(extraction("refused"), pair[0])


def test_training_length_follows_the_number_of_images():
    assert [epochs_for(count, HandNetworkSettings()) for count in (35, 588, 13_847, 10**6)] == [30, 30, 11, 1]


def test_another_kind_of_model_is_refused_even_if_it_has_a_size(tmp_path):
    write_tensors(tmp_path / "other", {}, {"kind": "objects", "size": [64, 64]})
    with pytest.raises(InputError, match="not a hand network"):
        input_size(tmp_path / "other")
