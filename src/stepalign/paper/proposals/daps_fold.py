"""One fold of DAPs: fit the PCA, the network and the threshold, then propose segments in all of the fold's videos."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from stepalign.config.paper_networks import Daps
from stepalign.core.pca import principal_axes
from stepalign.core.spans import Span
from stepalign.core.store import open_store
from stepalign.features.join import FeatureReader
from stepalign.networks.model_file import save_model
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import describe_training, fit
from stepalign.paper.proposals.daps import Clips, confident, daps_task, fit_threshold, propose
from stepalign.paper.proposals.segments_file import write_proposals
from stepalign.paper.scaling import PCA_ROWS, evenly
from stepalign.paper.training_videos import with_actions

CLIPS_AT_ONCE = 2048


def run_daps(
    videos: Mapping[str, FeatureReader],
    training: Mapping[str, list[Span]],
    settings: Daps,
    runtime: Runtime,
    checkpoint: Path | None,
    model_path: Path | str,
    segments_path: Path | str,
) -> None:
    """`videos` read C3D features alone."""
    actions = with_actions(training)
    centres_s = {name: _clip_centres_s(video) for name, video in videos.items()}
    most = max(PCA_ROWS // len(actions), 1)
    sample = np.concatenate([videos[name].at(centres_s[name][evenly(len(centres_s[name]), most)]) for name in actions])
    mean, axes = sample.mean(0), principal_axes(sample, settings.components, settings.seed)
    del sample

    clips = {}
    for name, video in videos.items():
        blocks = np.array_split(centres_s[name], -(-len(centres_s[name]) // CLIPS_AT_ONCE))
        reduced = np.concatenate([(video.at(times_s) - mean) @ axes for times_s in blocks])
        clips[name] = Clips.centred_on(reduced, centres_s[name], video.duration_s)

    task = daps_task([clips[name] for name in actions], list(actions.values()), settings)
    model, history = fit(
        task,
        epochs=settings.epochs,
        seed=settings.seed,
        checkpoint=checkpoint,
        device=runtime.device,
        threads=runtime.threads,
    )
    proposed = {name: propose(model, video, settings) for name, video in clips.items()}
    threshold = fit_threshold(actions, proposed)
    tensors = {**model.state_dict(), "pca.mean": torch.from_numpy(mean), "pca.axes": torch.from_numpy(axes)}
    about = describe_training(settings.model_dump(), actions, history)
    save_model(model_path, tensors, about | {"threshold": threshold})
    write_proposals(segments_path, {name: confident(spans, threshold) for name, spans in proposed.items()})


def _clip_centres_s(video: FeatureReader) -> np.ndarray:
    with open_store(video.stores["c3d"]) as store:
        return store["time_s"][:]
