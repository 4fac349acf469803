"""The object network on the miniature videos' gaze crops."""

import numpy as np
import pytest
import torch
from miniature.layouts import write_sheet

from stepalign.config.paper_networks import Objects
from stepalign.config.stores import CropSettings
from stepalign.core.errors import InputError
from stepalign.features.crops.extract import extract_crops
from stepalign.features.extraction import Extraction
from stepalign.inputs.load import actions_of, gaze_of
from stepalign.inputs.sheet import read_sheet
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import fetch
from stepalign.paper.objects.fold import train_objects, vote
from stepalign.paper.objects.network import ObjectNetwork
from stepalign.paper.objects.scores import score_objects
from stepalign.paper.objects.train import Examples, augment, object_task
from stepalign.paper.objects.votes import read_votes

RUNTIMES = [Runtime(), *([Runtime("cuda", "fp16")] if torch.cuda.is_available() else [])]


@pytest.fixture(scope="module")
def backbone():
    return fetch("timm/resnet18.a1_in1k")


@pytest.mark.parametrize("runtime", RUNTIMES, ids=lambda runtime: runtime.device)
def test_the_objects_of_an_unseen_video_are_recognised(tmp_path, backbone, runtime):
    scenes = write_sheet(tmp_path, takes=4, recipes=1)
    *training, tested = recordings = read_sheet(tmp_path / "sheet.csv")
    stores = {recording.id: tmp_path / f"{recording.id}.h5" for recording in recordings}
    for recording, store in zip(recordings, stores.values(), strict=True):
        extract_crops(Extraction(recording.video, store), gaze_of(recording), CropSettings(box=100, size=56))

    settings = Objects(max_epochs=6, batch_size=16, learning_rate=1e-3)
    train_objects(
        stores, {each.id: actions_of(each) for each in training}, backbone, settings, runtime, None, tmp_path / "model"
    )
    vote(tmp_path / "model", stores, runtime, tmp_path / "votes.h5")

    votes, actions = read_votes(tmp_path / "votes.h5"), actions_of(tested)
    assert score_objects(votes, {tested.id: actions})["top1"] > 0.8
    assert [span.objects[0] for span in votes[tested.id].label(actions)] == [span.objects[0] for span in actions]
    assert votes[tested.id].times_s == pytest.approx(scenes[tested.name].times_s, abs=1e-3)
    assert votes[training[0].id].times_s == pytest.approx(scenes[training[0].name].times_s[::5], abs=1e-3)


class Plain:
    """Every crop is filled with the video's number plus ten times its row."""

    def __init__(self, number):
        self.number = number

    def crops(self, rows, side=28):
        return np.stack([np.full((side, side, 3), self.number + 10 * row, np.uint8) for row in rows])

    def training_crops(self, rows):
        return self.crops(rows, 32)


def test_batches_pair_each_crop_with_its_label_and_leave_out_the_validation_videos(backbone):
    videos = [Examples(Plain(number), np.arange(4), np.array(["pan", "egg", "pan", "pan"])) for number in range(10)]
    task, names = object_task(videos, backbone.path, Objects(batch_size=8, validation_share=0.2), Runtime())
    rng, seen = np.random.default_rng(0), []
    for batch in task.plan(rng):
        images, classes = task.load(batch, rng)
        assert images.shape[1:] == (28, 28, 3)
        assert [names[index] == "egg" for index in classes] == (images[:, 0, 0, 0] // 10 == 1).tolist()
        seen += images[:, 0, 0, 0].tolist()
    assert (len(seen), len(set(seen)), len({value % 10 for value in seen})) == (32, 32, 8)

    def knows_the_others(images):
        value = images[:, 0, 0, 0].long()
        right = torch.stack([value // 10 == 1, value // 10 != 1], 1)
        return 50.0 * (right ^ torch.isin(value, torch.tensor(seen))[:, None])

    assert task.validate(knows_the_others) == pytest.approx(0, abs=1e-6)


def test_the_default_optimiser_is_the_papers(backbone):
    videos = [Examples(Plain(0), np.arange(2), np.array(["pan", "egg"]))]
    task, _ = object_task(videos, backbone.path, Objects(), Runtime())
    optimiser = task.optimiser(torch.nn.Linear(1, 1))
    assert type(optimiser) is torch.optim.Adam
    assert [optimiser.defaults[key] for key in ("lr", "weight_decay", "betas", "eps")] == [
        3e-4,
        1e-4,
        (0.9, 0.999),
        1e-8,
    ]


def test_crops_have_aspect_ratios_from_07_to_1_and_half_are_mirrored():
    across, down = np.meshgrid(np.arange(256), np.arange(256))
    image, rng = np.dstack([across, down, down]).astype(np.uint8), np.random.default_rng(0)
    crops = [augment(image, 224, rng).astype(int) for _ in range(200)]
    sides = np.array([crop[-1, -1, :2] - crop[0, 0, :2] for crop in crops])
    ratios = abs(sides).min(1) / abs(sides).max(1)
    assert 0.69 < ratios.min() < 0.72
    assert ratios.max() > 0.98
    assert 0.4 < (sides[:, 0] < 0).mean() < 0.6
    assert (sides[:, 1] > 0).all()


def test_what_cannot_be_trained_is_refused(tmp_path):
    with pytest.raises(InputError, match="at least 2"):
        object_task([Examples(Plain(0), np.arange(1), np.array(["pan"]))], tmp_path, Objects(), Runtime())
    with pytest.raises(InputError, match="must be a timm model"):
        ObjectNetwork.from_imagenet(tmp_path, 2)
