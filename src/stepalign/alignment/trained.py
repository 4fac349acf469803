"""Fitting and applying the model of `trained`. Both start from what the decoder makes of the text's evidence."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from stepalign.alignment.self_training import self_trained, starting_points
from stepalign.config.alignment import Alignment
from stepalign.config.trained import Fitting
from stepalign.core.spans import Span
from stepalign.evidence.table import Evidence, read_evidence
from stepalign.evidence.trained.fit import Embedder, LabelledRecording, fit_frame_heads, fit_segment_heads, names_of
from stepalign.evidence.trained.model import Model, fingerprint_of
from stepalign.evidence.trained.moments import Moments, action_moments, frame_moments
from stepalign.evidence.trained.predict import trained_evidence
from stepalign.evidence.trained.source import Source
from stepalign.inputs.gaze.track import NO_GAZE
from stepalign.networks.encoders.text import embed_captions
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights


def frames_reader(source: Source, features: list[str]) -> Callable[[], Moments]:
    return partial(frame_moments, features, source.stores, source.gaze() if source.gaze else NO_GAZE)


def actions_in(source: Source) -> list[Span]:
    return source.actions() if source.actions else []


def text_evidence(zero_shot_files: Iterable[str], settings: Alignment) -> dict[str, Evidence]:
    """What a model learns to correct, from one file a recipe."""
    recipes = (starting_points(read_evidence(path), settings) for path in zero_shot_files)
    return {name: belief.evidence for recipe in recipes for name, belief in recipe.items()}


def fit_model(
    sources: Mapping[str, Source],
    features: list[str],
    text: Mapping[str, Evidence],
    settings: Fitting,
    weights_of: Callable[[str], Weights],
    runtime: Runtime,
    hand_network: Path | str | None,
) -> Model:
    recordings = [
        LabelledRecording(
            source.steps(),
            source.labels() if source.labels else [],
            [action for action in actions_in(source) if names_of(action) and action.duration_s > 0],
            frames_reader(source, features) if source.stores else None,
            text[name],
        )
        for name, source in sources.items()
    ]
    frames = None
    if any(each.frames for each in recordings):
        weights = weights_of("embeddings")
        embed = partial(embed_captions, weights=weights, runtime=runtime)
        frames = fit_frame_heads(recordings, Embedder(weights.name, fingerprint_of(weights), embed), settings)
    hands = np.fromfile(hand_network, np.uint8) if hand_network else None
    return Model(frames, fit_segment_heads(recordings, settings), hands)


def apply_models(
    sources: Mapping[str, Source],
    zero_shot: Mapping[str, Evidence],
    models: Mapping[str, Path | str],
    weights_of: Callable[[str], Weights],
    settings: Alignment,
) -> dict[str, Evidence]:
    """For one recipe. `models` has the file for each recording. One that has none gets the result of `zero_shot`."""
    starts, steps = starting_points(zero_shot, settings), next(iter(sources.values())).steps()
    evidence = self_trained(zero_shot, settings) if zero_shot.keys() - models.keys() else {}
    for path in sorted(set(models.values()), key=str):
        model, videos = Model.read(path), {}
        for name in (name for name in sources if models.get(name) == path):
            source, start = sources[name], starts[name]
            corrected = partial(trained_evidence, start.evidence, start.posterior, steps)
            if not source.stores and model.segments:
                evidence[name] = corrected(model.segments, action_moments(actions_in(source)))
            elif source.stores and (heads := model.frames):
                heads.check_embeddings(weights_of("embeddings"), path)
                videos[name] = corrected(heads, frames_reader(source, heads.encoder.features)())
            else:
                (videos if source.stores else evidence)[name] = start.evidence
        evidence |= self_trained(videos, settings)
    return {name: evidence[name] for name in sources}
