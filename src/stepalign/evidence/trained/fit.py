"""Fitting a model to whatever the recordings' labels give."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from stepalign.config.trained import Fitting
from stepalign.core import progress
from stepalign.core.spans import UNSCORED, Span, owners, steps_at
from stepalign.evidence.table import Evidence
from stepalign.evidence.trained.encoding import FrameEncoder, WordEncoder, in_context
from stepalign.evidence.trained.model import FrameHeads, Head, SegmentHeads
from stepalign.evidence.trained.moments import Moments, action_moments
from stepalign.evidence.trained.names import Recogniser, looks
from stepalign.evidence.trained.network import Examples, fit_network
from stepalign.evidence.trained.rating import rate_text
from stepalign.evidence.trained.regression import LabelledFrames, Regression, fit_regression
from stepalign.features.catalogue import PICTURES

# Moments are sampled, so that memory and time do not grow with the amount of video.
MAX_HEAD_ROWS, MAX_ENCODER_ROWS, MAX_NAME_ROWS = 20_000, 4_000, 8_000
MAX_NAMES = 500


@dataclass(frozen=True)
class LabelledRecording:
    steps: list[str]
    labels: list[Span]
    """Of steps. Empty where only actions are labelled."""
    actions: list[Span]
    """Those that have a verb or objects."""
    frames: Callable[[], Moments] | None = None
    """Reads a video's features. None for a segments table."""
    zero_shot: Evidence | None = None


@dataclass(frozen=True)
class Embedder:
    """The SigLIP model behind the frames' embeddings."""

    name: str
    fingerprint: str
    embed_captions: Callable[[list[str]], np.ndarray]


def fit_segment_heads(recordings: Sequence[LabelledRecording], settings: Fitting) -> SegmentHeads | None:
    """From segments tables, and from videos whose labels give actions as well as steps."""
    recordings = [replace(each, zero_shot=None) if each.frames else each for each in recordings if each.actions]
    recordings = [each for each in recordings if each.labels]
    encoder = WordEncoder.fit(words for each in recordings for words in action_moments(each.actions).words)

    def fit(group: list[LabelledRecording]) -> Head | None:
        class_count = len(group[0].steps) + 1
        return fit_network_head(
            group, lambda each: action_moments(each.actions), step_at, class_count, encoder, settings
        )

    heads = fit_recipe_heads(recordings, fit)
    return SegmentHeads(encoder, heads) if heads else None


def fit_frame_heads(
    recordings: Sequence[LabelledRecording], embedder: Embedder, settings: Fitting
) -> FrameHeads | None:
    if not (recordings := [each for each in recordings if each.frames and (each.labels or each.actions)]):
        return None
    rng, parts = np.random.default_rng(settings.seed), defaultdict(list)
    for moments in map(frames_of, recordings):
        rows = some(np.arange(len(moments.weight)), MAX_ENCODER_ROWS / len(recordings), rng)
        for name, values in moments.features.items():
            parts[name].append(values[rows])
    sample = {name: np.concatenate(values, dtype=np.float32) for name, values in parts.items()}
    encoder = FrameEncoder.fit(sample)
    recipes = fit_recipe_heads(
        [each for each in recordings if each.labels], partial(fit_regression_head, encoder=encoder)
    )
    acted = [each for each in recordings if each.actions]
    activity = fit_network_head(acted, frames_of, activity_at, 2, encoder, settings)
    means = {name: values.mean(axis=0) for name, values in sample.items() if name in PICTURES}
    recogniser = fit_recogniser(acted, means, embedder, rng) if acted and means else None
    return FrameHeads(encoder, recipes, activity, recogniser, embedder.name, embedder.fingerprint)


def frames_of(recording: LabelledRecording) -> Moments:
    assert recording.frames
    return recording.frames()


def some(rows: np.ndarray, limit: float, rng: np.random.Generator) -> np.ndarray:
    return np.sort(rng.permutation(rows)[: int(limit) + 1])


def step_at(recording: LabelledRecording, times_s: np.ndarray) -> np.ndarray:
    return steps_at(recording.labels, times_s)


def activity_at(recording: LabelledRecording, times_s: np.ndarray) -> np.ndarray:
    steps = step_at(recording, times_s)
    return np.where(owners(recording.actions, times_s) >= 0, 1, np.minimum(steps, 1))


def fit_recipe_heads(
    recordings: Sequence[LabelledRecording], fit: Callable[[list[LabelledRecording]], Head | None]
) -> list[Head]:
    by_recipe = defaultdict(list)
    for recording in recordings:
        by_recipe[tuple(recording.steps)].append(recording)
    heads = []
    for done, (steps, group) in enumerate(by_recipe.items()):
        progress.report(done, len(by_recipe))
        if head := fit(group):
            text = rate_text([(each.zero_shot, each.labels) for each in group if each.zero_shot])
            heads.append(replace(head, steps=list(steps), text=text))
    return heads


def fit_regression_head(recordings: Sequence[LabelledRecording], encoder: FrameEncoder) -> Head | None:
    """None unless the labels have two classes to tell apart."""
    videos, class_count = [], len(recordings[0].steps) + 1
    for recording in recordings:
        moments = frames_of(recording)
        classes = step_at(recording, moments.middle_s)
        if (seconds := (moments.end_s - moments.start_s) * (classes != UNSCORED)).any():
            videos.append(LabelledFrames(encoder(moments).astype(np.float16), classes.clip(min=0), seconds))
    by_video = np.reshape([np.bincount(each.classes, each.seconds, class_count) for each in videos], (-1, class_count))
    if np.count_nonzero(totals := by_video.sum(axis=0)) < 2:
        return None
    regression = Regression(
        fit_regression(videos, class_count), totals / np.count_nonzero(by_video, axis=0).clip(min=1)
    )
    return Head(None, totals / totals.sum(), len(videos), regression=regression)


def fit_network_head(
    recordings: Sequence[LabelledRecording],
    moments_of: Callable[[LabelledRecording], Moments],
    class_at: Callable[[LabelledRecording, np.ndarray], np.ndarray],
    class_count: int,
    encoder: FrameEncoder | WordEncoder,
    settings: Fitting,
) -> Head | None:
    """None unless the labels have two classes to tell apart."""
    rng, parts = np.random.default_rng(settings.seed), []
    for recording in recordings:
        moments = moments_of(recording)
        classes = class_at(recording, moments.middle_s)
        scored = np.flatnonzero((classes != UNSCORED) & (moments.end_s > moments.start_s))
        if len(rows := some(scored, MAX_HEAD_ROWS / len(recordings), rng)):
            # Scores count time, but one long action is not worth as much as many short ones.
            weight = np.sqrt(moments.end_s - moments.start_s)[rows] * len(scored) / len(rows)
            parts.append((in_context(encoder(moments), moments)[rows], classes[rows], weight))
    if len({int(each) for _, classes, _ in parts for each in np.unique(classes)}) < 2:
        return None
    examples = Examples(*(np.concatenate(part) for part in zip(*parts, strict=True)))
    totals = np.bincount(examples.classes, examples.weight, class_count)
    return Head(fit_network(examples, class_count, settings), totals / totals.sum(), len(parts))


def names_of(action: Span) -> set[str]:
    return {action.verb, *action.objects} - {""}


def fit_recogniser(
    recordings: Sequence[LabelledRecording], means: dict[str, np.ndarray], embedder: Embedder, rng: np.random.Generator
) -> Recogniser | None:
    rows, weights, shown = [], [], []
    for recording in recordings:
        moments = frames_of(recording)
        action = owners(recording.actions, moments.middle_s)
        chosen = some(np.flatnonzero(action >= 0), MAX_NAME_ROWS / len(recordings), rng)
        rows.append(looks(moments, recording.steps, means)[chosen])
        # Every action counts once, however many of its frames are there.
        weights.append(1 / np.bincount(action[chosen])[action[chosen]])
        shown += [names_of(recording.actions[index]) for index in action[chosen]]
    counts = Counter(name for each in shown for name in sorted(each))
    if not (names := sorted(name for name, _ in counts.most_common(MAX_NAMES))):
        return None
    marks = np.array([[name in each for name in names] for each in shown], np.float32)
    return Recogniser.fit(names, means, embedder.embed_captions, np.vstack(rows), marks, np.concatenate(weights))
