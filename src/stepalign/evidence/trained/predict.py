"""Adding what a model has learnt to the zero-shot evidence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stepalign.core.store import nearest
from stepalign.evidence.table import Evidence
from stepalign.evidence.trained.encoding import in_context
from stepalign.evidence.trained.model import FrameHeads, Head, SegmentHeads
from stepalign.evidence.trained.moments import Moments
from stepalign.evidence.trained.network import log_softmax
from stepalign.evidence.trained.wording import match_steps, mentions

FULL_TRUST, HALF_TRUST_AT = 2.0, 3
"""The weight of a network grows with its number of labelled recordings, and where the text is of little use."""
PRIOR_REMOVED = 0.7
"""Of how common a class was in training: the decoder has its own idea of that."""
LEAST = 1e-3
"""A head never takes a class to be less likely, so that clear zero-shot evidence can overrule it."""
REGRESSION_TRUST, NAME_TRUST = 8.0, 8.0
NETWORK_ON_FRAMES = 0.3
"""A network is too sure of itself on continuous video, whose frames are few examples many times over."""


def head_for(steps: Sequence[str], heads: Sequence[Head]) -> tuple[Head, dict[int, int]] | None:
    """The recipe that shares most steps, if half of either, and its class for each step that it has examples of."""
    matches = [(head, match_steps(steps, head.steps)) for head in heads]
    matches = [(head, found) for head, found in matches if 2 * len(found) >= min(len(steps), len(head.steps))]
    if not matches:
        return None
    head, found = max(matches, key=lambda each: (len(each[1]), each[0].steps == list(steps), -len(each[0].steps)))
    return head, {new: old + 1 for new, old in found.items() if head.shares[old + 1] > 0}


def network_log_odds(head: Head, features: np.ndarray, moments: Moments, classes: list[int]) -> np.ndarray:
    """Of these classes against all the others together, weighed by how much the head has seen."""
    assert head.network
    chances = np.exp(log_softmax(head.network.logits(in_context(features, moments))))
    others = np.setdiff1d(np.arange(len(head.shares)), classes)

    def lift(chance: np.ndarray, share: np.ndarray) -> np.ndarray:
        return np.log(chance + LEAST) - PRIOR_REMOVED * np.log(share + 0.02)

    rest = lift(chances[:, others].sum(axis=1, keepdims=True), head.shares[others].sum())
    earned = head.recordings / (head.recordings + HALF_TRUST_AT)
    trust = FULL_TRUST * max(earned, 1 - head.text.skill) * (NETWORK_ON_FRAMES if moments.features else 1)
    return trust * (lift(chances[:, classes], head.shares[classes]) - rest)


def step_log_odds(head: Head, features: np.ndarray, moments: Moments, classes: list[int]) -> np.ndarray:
    if head.regression:
        shares = head.regression.shares(features)
        return REGRESSION_TRUST * (shares[:, classes] - np.delete(shares, classes, axis=1).sum(axis=1, keepdims=True))
    return network_log_odds(head, features, moments, classes)


def trained_evidence(
    base: Evidence, posterior: np.ndarray, steps: Sequence[str], heads: FrameHeads | SegmentHeads, moments: Moments
) -> Evidence:
    """`posterior` is the decoder's for `base`."""
    features = heads.encoder(moments)
    rows = nearest(moments.middle_s, (base.start_s + base.end_s) / 2)
    scores, unknown = base.scores.astype(float), np.arange(len(steps))
    if chosen := head_for(steps, heads.recipes):
        head, classes = chosen
        unknown = np.setdiff1d(unknown, list(classes))
        # Where the text points to a step that the head has never seen, the head keeps quiet.
        familiar = 1 - head.text.skill * posterior[:, unknown + 1].sum(axis=1, keepdims=True)
        known, learnt = scores[:, list(classes)], step_log_odds(head, features, moments, list(classes.values()))
        scores[:, list(classes)] = known + familiar * (head.text.apply(known, base.source) + learnt[rows] - known)
        scores[:, unknown] *= head.text.skill
        base = with_labelled_durations(head.text.discount(base), head, classes)
    if isinstance(heads, FrameHeads):
        if heads.activity:
            # That someone is doing something does not make it a step, so this only ever counts against.
            scores[:, unknown] += np.minimum(network_log_odds(heads.activity, features, moments, [1])[rows], 0)
        if heads.recogniser:
            named = mentions(heads.recogniser.names, steps)
            named /= np.maximum(named.sum(axis=1, keepdims=True), 1)  # a name in many steps says little of each
            seen = heads.recogniser.scores(moments, steps)[rows] @ named
            scores += NAME_TRUST * (seen - np.average(seen, axis=0, weights=base.active_s))  # less the scene's level
    return replace(base, scores=scores)


def with_labelled_durations(evidence: Evidence, head: Head, classes: dict[int, int]) -> Evidence:
    """People work at different speeds, so a step is expected to last the geometric mean of both estimates."""
    if evidence.expected_s is None or not head.regression:
        return evidence
    expected_s, known = evidence.expected_s.copy(), list(classes)
    expected_s[known] = np.sqrt(expected_s[known] * head.regression.seconds[list(classes.values())])
    return replace(evidence, expected_s=expected_s)
