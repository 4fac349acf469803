import cv2
import numpy as np
import pytest
from miniature.layouts import write_hand_masks
from miniature.networks import small_stores
from miniature.scene import make_scene

from stepalign.config.root import Config
from stepalign.core.store import write_store
from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.examples import find_pairs
from stepalign.features.hand_masks.train import train_hand_network
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import fetch


@pytest.fixture(scope="session")
def stores_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("stores")


@pytest.fixture(scope="session")
def small(stores_folder):
    return Config.model_validate(small_stores(stores_folder))


@pytest.fixture(scope="session")
def scene():
    return make_scene(recipe=0, seed=0)


@pytest.fixture(scope="session")
def extraction(scene, stores_folder):
    """Gives the scene's video on its way to the named store."""
    video = stores_folder / "scene.mp4"
    scene.write_video(video)
    return lambda name: Extraction(video, stores_folder / f"{name}.h5")


@pytest.fixture(scope="session")
def true_masks(scene, stores_folder):
    path = stores_folder / "true_masks.h5"
    masks = [
        cv2.resize(scene.hand_mask(frame) * np.uint8(255), (256, 192)) > 127 for frame in range(len(scene.times_s))
    ]
    with write_store(path, {}) as store:
        store.append(scene.times_s, mask=np.packbits(masks, axis=-1))
    return path


@pytest.fixture(scope="session")
def hand_network(small, stores_folder):
    """Trained on other takes than the scene."""
    write_hand_masks(stores_folder / "hands", {f"take{seed}": make_scene(1, seed) for seed in (1, 2, 3)})
    path, encoder = stores_folder / "hands.safetensors", fetch(small.models.hand_encoder).path
    train_hand_network(
        find_pairs(stores_folder / "hands" / "Images", stores_folder / "hands" / "Masks"),
        encoder,
        path,
        small.hand_network,
        Runtime(),
    )
    return path
