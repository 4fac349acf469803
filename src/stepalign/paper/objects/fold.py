"""One fold of the object network: training on its crops, and the vote of each frame."""

from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
import torch

from stepalign.config.paper_networks import Objects
from stepalign.core import progress
from stepalign.core.spans import Span
from stepalign.core.streams import prefetch
from stepalign.features.crops.store import CropReader
from stepalign.networks.model_file import load_model, save_model
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import describe_training, fit
from stepalign.networks.weights import Weights
from stepalign.paper.objects.network import ObjectNetwork, classify
from stepalign.paper.objects.scores import main_objects
from stepalign.paper.objects.train import Examples, object_task
from stepalign.paper.objects.votes import TOP, Votes, write_votes
from stepalign.paper.training_videos import with_actions

BATCH = {"cpu": 16, "cuda": 256}


def train_objects(
    stores: Mapping[str, str],
    training: Mapping[str, list[Span]],
    backbone: Weights,
    settings: Objects,
    runtime: Runtime,
    checkpoint: Path | None,
    model_path: Path | str,
) -> None:
    """`stores` are the training videos' crops, by id."""
    videos = _readers(stores)
    actions = with_actions(training)
    examples = []
    for name, spans in actions.items():
        rows = videos[name].training_frames_in(0, np.inf)
        objects = main_objects(spans, videos[name].times_s[rows])
        examples.append(Examples(videos[name], rows[objects != ""], objects[objects != ""]))
    task, names = object_task(examples, backbone.path, settings, runtime)
    model, history = fit(
        task,
        epochs=settings.max_epochs,
        seed=settings.seed,
        checkpoint=checkpoint,
        device=runtime.device,
        threads=runtime.threads,
        bfloat16=runtime.precision != "fp32",
    )
    about = {
        "architecture": model.architecture,
        "backbone": str(backbone),
        "names": names,
        **describe_training(settings.model_dump(), actions, history),
    }
    save_model(model_path, model.state_dict(), about)


def vote(model_path: Path | str, stores: Mapping[str, str], runtime: Runtime, votes_path: Path | str) -> None:
    """Every frame votes, so that any segments can be labelled later. In a training video, every fifth is enough."""
    torch.set_num_threads(runtime.threads)
    tensors, about = load_model(model_path)
    model = ObjectNetwork(about["architecture"], len(about["names"]))
    model.load_state_dict(tensors)
    model.eval().to(runtime.device)
    videos = _readers(stores)
    votes = {}
    for name, rows in _voting_rows(videos, about["trained_on"]).items():
        batches = np.array_split(rows, -(-len(rows) // BATCH[runtime.device]))
        chances = classify(model, prefetch(map(videos[name].crops, batches)), runtime)
        votes[name] = Votes(videos[name].times_s[rows], np.argsort(-chances, kind="stable")[:, :TOP], about["names"])
        progress.report(len(votes), len(videos))
    write_votes(votes_path, votes, about["settings"], about["backbone"])


def _voting_rows(videos: Mapping[str, CropReader], trained_on: Collection[str]) -> dict[str, np.ndarray]:
    return {
        name: (video.training_frames_in if name in trained_on else video.frames_in)(0, np.inf)
        for name, video in videos.items()
    }


def _readers(stores: Mapping[str, str]) -> dict[str, CropReader]:
    return {video: CropReader(store) for video, store in stores.items()}
