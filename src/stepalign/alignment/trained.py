"""From recordings and their stores to models and evidence."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from stepalign.alignment.self_training import self_trained, starting_points
from stepalign.config.alignment import Alignment
from stepalign.config.trained import Fitting
from stepalign.evidence.table import Evidence
from stepalign.evidence.trained.fit import Embedder, Lesson, fit_frame_heads, fit_segment_heads, names_of
from stepalign.evidence.trained.model import Model, fingerprint_of
from stepalign.evidence.trained.moments import Moments, action_moments, frame_moments
from stepalign.evidence.trained.predict import trained_evidence
from stepalign.inputs.gaze.track import NO_GAZE
from stepalign.inputs.load import actions_of, gaze_of, labels_of, steps_of
from stepalign.inputs.recording import Recording
from stepalign.networks.encoders.text import embed_captions
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights
from stepalign.workflow.plans.trained import stores_of


def frames_reader(recording: Recording, dataset: str, features: list[str]) -> Callable[[], Moments]:
    gaze = gaze_of(recording) if "gaze" in features else NO_GAZE
    return partial(frame_moments, features, stores_of(features, dataset, recording.id), gaze)


def fit_model(
    recordings: Sequence[Recording],
    dataset: str,
    features: list[str],
    zero_shot: Mapping[str, Evidence],
    settings: Fitting,
    weights_of: Callable[[str], Weights],
    runtime: Runtime,
    hand_network: Path | str | None,
) -> Model:
    lessons = [
        Lesson(
            steps_of(each),
            labels_of(each),
            [action for action in actions_of(each) if names_of(action) and action.duration_s > 0],
            None if each.segments else frames_reader(each, dataset, features),
            zero_shot[each.id],
        )
        for each in recordings
    ]
    frames = None
    if any(lesson.frames for lesson in lessons):
        weights = weights_of("embeddings")
        embed = partial(embed_captions, weights=weights, runtime=runtime)
        frames = fit_frame_heads(lessons, Embedder(weights.name, fingerprint_of(weights), embed), settings)
    hands = np.fromfile(hand_network, np.uint8) if hand_network else None
    return Model(frames, fit_segment_heads(lessons, settings), hands)


def apply_models(
    recordings: Sequence[Recording],
    dataset: str,
    zero_shot: Mapping[str, Evidence],
    models: Mapping[str, Path | str],
    weights_of: Callable[[str], Weights],
    settings: Alignment,
) -> dict[str, Evidence]:
    """`models` has the file for each recording. One that has none gets the result of `zero_shot`."""
    starts, steps, evidence = starting_points(zero_shot, settings), steps_of(recordings[0]), {}
    if zero_shot.keys() - models.keys():
        evidence = self_trained(zero_shot, settings)
    for path in sorted(set(models.values()), key=str):
        model, videos = Model.read(path), {}
        for each in (each for each in recordings if models.get(each.id) == path):
            start = starts[each.id]
            if each.segments and model.segments:
                evidence[each.id] = trained_evidence(start, steps, model.segments, action_moments(actions_of(each)))
            elif not each.segments and (heads := model.frames):
                heads.check_embeddings(weights_of("embeddings"), path)
                moments = frames_reader(each, dataset, heads.encoder.features)()
                videos[each.id] = trained_evidence(start, steps, heads, moments)
            else:
                (evidence if each.segments else videos)[each.id] = start.evidence
        evidence |= self_trained(videos, settings)
    return {each.id: evidence[each.id] for each in recordings}
