"""Evidence from a table of known actions: their verbs and objects against the steps, text against text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stepalign.common.spans import Span, flatten
from stepalign.evidence.table import ACTIONS, Evidence, weight_of

Embed = Callable[[list[str]], np.ndarray]

TYPICAL_COSINE = 0.4
PHRASE_SHARE = 0.6
"""In the likeness of two actions. Their objects have the rest."""
UNNAMED_SCORE = -1.0
"""Of a row with neither verb nor objects, which only its neighbours can put in a step."""


@dataclass(frozen=True)
class ActionConstants:
    """The first six weigh cosines between sentence embeddings. benchmarks/accuracy/tune.py fits them."""

    step: float = 3.36
    """The whole action against the whole step."""
    clause: float = 5.67
    """The whole action against the step's nearest clause."""
    first_object: float = 5.15
    """Against the step's nearest word."""
    any_object: float = 2.39
    """The nearest pair of an object's word and a step's word."""
    verb: float = 2.85
    """Against the step's nearest word."""
    verb_alone: float = -3.05
    """Against the whole step: this much of the action's likeness says nothing about its objects."""
    bias: float = -1.1
    centring: float = 0.241
    """The part that is taken off a step's mean lead over the other steps: a long step fits every action a little."""
    usual_rows: float = 27.4
    """That lead is taken to be 0 in this many more rows, so that a table of one step is not centred away."""
    rivalry: float = 0.201
    """The part of an action's best score that is taken off all its scores."""


CONSTANTS = ActionConstants()


@dataclass(frozen=True)
class Actions:
    """One table's rows, without overlaps, compared with the steps."""

    start_s: np.ndarray
    end_s: np.ndarray
    cosines: np.ndarray
    """Rows by steps by the six cosines of ActionConstants."""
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
        texts |= {phrase, verb, objects[0], " ".join(objects), *words(" ".join(objects))}
    vectors = dict(zip(sorted(texts), embed(sorted(texts)), strict=True))

    def nearest_of(parts: Callable[[str], list[str]]) -> Callable[[str], np.ndarray]:
        groups = [parts(step) for step in steps]
        stacked = np.array([vectors[text] for group in groups for text in group])
        starts = np.cumsum([0, *map(len, groups[:-1])])
        return lambda text: np.maximum.reduceat(stacked @ vectors[text], starts)

    to_step, to_clause, to_word = nearest_of(lambda step: [step]), nearest_of(clauses), nearest_of(words)
    cosines = np.zeros((len(kinds), len(steps), 6), np.float32)
    features = np.zeros((len(kinds), 2 * len(vectors[steps[0]])), np.float16)
    for (phrase, verb, objects), index in kinds.items():
        things = " ".join(objects)
        any_object = np.max([to_word(word) for word in words(things)], axis=0)
        cosines[index, :, :4] = np.transpose([to_step(phrase), to_clause(phrase), to_word(objects[0]), any_object])
        if verb:
            cosines[index, :, 4:] = np.transpose([to_word(verb), to_step(verb)])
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
    fits = [(table.cosines - TYPICAL_COSINE) @ weights for table in tables]
    usual = np.vstack(fits).sum(axis=0) / (sum(map(len, fits)) + c.usual_rows)
    evidence = []
    for table, fit in zip(tables, fits, strict=True):
        scores = fit - c.centring * (usual - usual.mean()) - c.rivalry * fit.max(axis=1, keepdims=True) + c.bias
        scores[~table.named] = UNNAMED_SCORE
        weight = weight_of(table.end_s - table.start_s)
        evidence.append(Evidence(table.start_s, table.end_s, scores, weight, table.features, ACTIONS))
    return evidence
