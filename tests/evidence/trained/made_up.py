"""Recordings in which each step, and each object, has a direction of its own in a small embedding space."""

from dataclasses import replace
from functools import partial

import numpy as np

from stepalign.alignment.decode import align, beliefs
from stepalign.config.trained import Fitting
from stepalign.core.spans import Span, steps_at
from stepalign.evidence.table import FRAMES, Evidence
from stepalign.evidence.trained.fit import Embedder, LabelledRecording
from stepalign.evidence.trained.moments import Moments
from stepalign.evidence.trained.predict import trained_evidence
from stepalign.outputs.scores.measures import score_video

STEPS = ["Slice the ripe tomatoes", "Wash the green lettuce", "Fill the large bowl"]
OBJECTS = ["sponge", "tomato", "lettuce", "bowl"]
WIDTH = 12
QUICK = Fitting(networks=1, hidden=16, updates=120)
NO_TEXT = Embedder("none", "none", lambda texts: np.zeros((len(texts), WIDTH), np.float32))


def recording(seed, order=(1, 0, 2, 3), feature="embeddings", pause_s=0):
    """With `feature` a cue, the embeddings are noise and only that cue tells the steps apart."""
    rng = np.random.default_rng(seed)
    edges_s = np.cumsum([0, *rng.integers(12, 20, len(order))]).astype(float)
    labels = [
        Span(a + pause_s, b, step, "", (OBJECTS[step],))
        for a, b, step in zip(edges_s, edges_s[1:], order, strict=False)
    ]
    start_s = np.arange(0, edges_s[-1], 0.5)
    shown = steps_at([replace(span, step=span.step + 1) for span in labels], start_s)
    features = {name: 0.1 * rng.standard_normal((len(shown), WIDTH)) for name in ("embeddings", feature)}
    features[feature] += np.eye(WIDTH)[shown]
    moments = Moments(start_s, start_s + 0.5, np.full(len(shown), 0.25), features)
    return LabelledRecording(STEPS, labels, labels, partial(replace, moments))


def steps_only(recording):
    return replace(recording, actions=[])


def text_evidence(moments, scores):
    source = FRAMES if moments.features else ""
    return beliefs({"": Evidence(moments.start_s, moments.end_s, scores, moments.weight, source=source)})[""]


def evidence(heads, moments, steps=STEPS, scores=None):
    """By default the text says nothing."""
    scores = np.full((len(moments.weight), len(steps)), -1.0) if scores is None else scores
    start = text_evidence(moments, scores)
    return trained_evidence(start.evidence, start.posterior, steps, heads, moments) if heads else start.evidence


def f1(labels, found):
    return score_video(labels, align({"": found})[""]).f1
