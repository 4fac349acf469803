"""Evidence from a table of known actions: their verbs and objects against the steps, text against text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stepalign.core.spans import Span, flatten
from stepalign.evidence.table import ACTIONS, Evidence, weight_of

Embed = Callable[[list[str]], np.ndarray]

TYPICAL_COSINE = 0.4
PHRASE_SHARE = 0.6
"""In the likeness of two actions. Their objects have the rest."""
SPELT_OUT, SAME_WORD_FROM = 8, 0.6
"""Where a step has every word of a row, others lose this much. Words start to count as the same at this cosine."""
UNNAMED_SCORE = -1.0
"""Of a row with neither verb nor objects, which only its neighbours can put in a step."""


@dataclass(frozen=True)
class ActionConstants:
    """The first six weigh cosines between sentence embeddings. benchmarks/accuracy/tune_tables.py fits them."""

    step: float = 3.09
    """The whole action against the whole step."""
    clause: float = 4.22
    """The whole action against the step's nearest clause."""
    first_object: float = 4.76
    """Against the step's nearest word."""
    any_object: float = 2.81
    """The nearest pair of an object's word and a step's word."""
    verb: float = 2.9
    """Against the step's nearest word."""
    verb_alone: float = -2.26
    """Against the whole step: this much of the action's likeness says nothing about its objects."""
    bias: float = -1.35
    centring: float = 0.263
    """The part that is taken off a step's mean lead over the other steps: a long step fits every action a little."""
    usual_rows: float = 26.6
    """That lead is taken to be 0 in this many more rows, so that a table of one step is not centred away."""
    best_score_penalty: float = 0.156
    """The part of an action's best score that is taken off all its scores."""


CONSTANTS = ActionConstants()


@dataclass(frozen=True)
class Actions:
    """One table's rows, without overlaps, compared with the steps."""

    start_s: np.ndarray
    end_s: np.ndarray
    cosines: np.ndarray
    """Rows by steps by the six cosines of ActionConstants, and that of the row's word which the step matches worst."""
    named: np.ndarray
    features: np.ndarray


def plain(text: str) -> str:
    return " ".join(text.replace("_", " ").replace("/", " ").lower().split())


def words(text: str) -> list[str]:
    """Split at spaces and punctuation only: \\w would cut Indic words at their vowel signs."""
    return re.findall(r"[^\s.,;:!?()\[\]\"'\-。、，；]+", text) or [text]  # noqa: RUF001


def clauses(step: str) -> list[str]:
    return [part.strip() for part in re.split(r"[.,;。，；]| and ", step) if part.strip()] or [step]  # noqa: RUF001


def describe(action: Span) -> tuple[str, str, tuple[str, ...]]:
    """Its phrase, verb and objects. With no objects, the verb's column may hold the whole description."""
    verb, objects = plain(action.verb), tuple(dict.fromkeys(filter(None, map(plain, action.objects))))
    return " ".join([verb, *objects]).strip(), verb, objects or (" ".join(verb.split()[1:]) or verb,)


def compare(tables: Sequence[Sequence[Span]], steps: Sequence[str], embed: Embed) -> list[Actions]:
    rows = [flatten(table) for table in tables]
    kinds = {kind: index for index, kind in enumerate(dict.fromkeys(describe(row) for each in rows for row in each))}
    steps = [plain(step) for step in steps]
    texts = {text for step in steps for text in (step, *clauses(step), *words(step))}
    for phrase, verb, objects in kinds:
        texts |= {phrase, verb, objects[0], " ".join(objects), *words(" ".join(objects)), *words(phrase)}
    vectors = dict(zip(sorted(texts), embed(sorted(texts)), strict=True))

    def nearest_of(parts: Callable[[str], list[str]]) -> Callable[[str], np.ndarray]:
        groups = [parts(step) for step in steps]
        stacked = np.array([vectors[text] for group in groups for text in group])
        starts = np.cumsum([0, *map(len, groups[:-1])])
        return lambda text: np.maximum.reduceat(stacked @ vectors[text], starts)

    to_step, to_clause, to_word = nearest_of(lambda step: [step]), nearest_of(clauses), nearest_of(words)
    cosines = np.zeros((len(kinds), len(steps), 7), np.float32)
    features = np.zeros((len(kinds), 2 * len(vectors[steps[0]])), np.float16)
    for (phrase, verb, objects), index in kinds.items():
        things = " ".join(objects)
        any_object = np.max([to_word(word) for word in words(things)], axis=0)
        cosines[index, :, :4] = np.transpose([to_step(phrase), to_clause(phrase), to_word(objects[0]), any_object])
        if verb:
            every_word = np.min([to_word(word) for word in words(phrase)], axis=0)
            cosines[index, :, 4:] = np.transpose([to_word(verb), to_step(verb), every_word])
        features[index] = np.hstack([PHRASE_SHARE**0.5 * vectors[phrase], (1 - PHRASE_SHARE) ** 0.5 * vectors[things]])

    def gather(table: list[Span]) -> Actions:
        described = [describe(row) for row in table]
        picked = np.array([kinds[kind] for kind in described], int)
        start_s, end_s = np.array([row.start_s for row in table]), np.array([row.end_s for row in table])
        return Actions(
            start_s, end_s, cosines[picked], np.array([bool(kind[0]) for kind in described], bool), features[picked]
        )

    return [gather(table) for table in rows]


def action_evidence(tables: Sequence[Actions], constants: ActionConstants = CONSTANTS) -> list[Evidence]:
    """For tables of one recipe, which share their estimate of each step's mean score."""
    c = constants
    weights = np.array([c.step, c.clause, c.first_object, c.any_object, c.verb, c.verb_alone], np.float32)
    fits = [(table.cosines[..., :-1] - TYPICAL_COSINE) @ weights for table in tables]
    usual = np.vstack(fits).sum(axis=0) / (sum(map(len, fits)) + c.usual_rows)
    evidence = []
    for table, fit in zip(tables, fits, strict=True):
        scores = (
            fit - c.centring * (usual - usual.mean()) - c.best_score_penalty * fit.max(axis=1, keepdims=True) + c.bias
        )
        spelt_out = np.interp(table.cosines[..., -1], [SAME_WORD_FROM, 1], [0, 1])
        scores -= SPELT_OUT * (spelt_out.max(axis=1, keepdims=True) - spelt_out)
        scores[~table.named] = UNNAMED_SCORE
        weight = weight_of(table.end_s - table.start_s)
        best = np.array(scores.max())
        evidence.append(Evidence(table.start_s, table.end_s, scores, weight, table.features, ACTIONS, relevance=best))
    return evidence
