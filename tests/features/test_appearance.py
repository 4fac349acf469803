import numpy as np
import pytest
import torch

from stepalign.config.stores import Models
from stepalign.core.store import open_store
from stepalign.features.appearance.extract import extract_appearance, hands_alone
from stepalign.features.appearance.network import Appearance
from stepalign.features.appearance.winograd import WinogradBlock, with_winograd_blocks
from stepalign.features.hand_masks.store import MaskReader
from stepalign.networks.weights import fetch


def test_vgg16_gives_fc7_with_or_without_winograd(scene):
    network, images = Appearance(fetch(Models().appearance).path), torch.from_numpy(scene.image(30)[None, :96, :128])
    with torch.no_grad():
        plain = network(images)
        network.body.features = with_winograd_blocks(network.body.features)
        quick = network(images)
    assert sum(isinstance(layer, WinogradBlock) for layer in network.modules()) == 3
    assert plain.shape == (1, 4096)
    assert plain.min() == 0 < plain.max()
    torch.testing.assert_close(quick, plain, atol=1e-3, rtol=1e-3)


def test_only_the_hands_are_left():
    image, mask = np.full((32, 32, 3), (10, 200, 90), np.uint8), np.zeros((8, 16), bool)
    mask[4:, :8] = True
    alone = hands_alone(image, mask)
    assert (alone[20:, :14] == (10, 200, 90)).all()
    assert not alone[:12].any() and not alone[:, 18:].any()


@pytest.mark.parametrize("of_hands", [False, True])
def test_the_store_equals_a_plain_loop(small, extraction, true_masks, of_hands):
    """Which also shows that skipping the frames without a hand changes nothing."""
    job, weights, masks = extraction(f"appearance_{of_hands}"), fetch(small.models.appearance), MaskReader(true_masks)
    extract_appearance(job, weights, small.appearance, true_masks if of_hands else None)
    images = np.stack(
        [hands_alone(image, masks.at(at_s)) if of_hands else image for at_s, image in job.frames((32, 32))]
    )
    assert images.any(axis=(1, 2, 3)).all() != of_hands
    with torch.no_grad(), open_store(job.output) as store:
        expected = Appearance(weights.path)(torch.from_numpy(images)).numpy()
        np.testing.assert_allclose(store["features"][:], expected, atol=0.01, rtol=0.01)
        assert store.attrs["model"] == str(weights)
