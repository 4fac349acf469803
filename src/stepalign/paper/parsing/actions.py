"""Actions with their primary and secondary objects, read from one clause's dependency tree.

A primary object is a direct object (`obj`) or a conjunct of one. A secondary object follows a preposition: `obl` on
the verb, or `nmod` where the parser hung the phrase on a noun.
"""

from collections.abc import Iterator
from itertools import takewhile

from stepalign.paper.parsing.steps import Action
from stepalign.paper.parsing.syntax import Tree
from stepalign.paper.parsing.words import (
    ADDING,
    HANDLING_WHAT_FOLLOWS_WITH,
    MEASURES,
    NEGATIONS,
    PARTS,
    PORTIONS,
    PRONOUNS,
)

INSIDE_A_PHRASE = {"compound", "amod", "nummod", "flat", "det", "case", "fixed"}
NO_PLACE = {"until", "till", "for", "as", "like", "about", "before", "after", "per", "than", "without", "at", "by"}
PARTICLES = {"up", "out", "off", "down"}
WITH_A_SUBJECT = {"nsubj", "csubj", "cop"}


def actions_in(tree: Tree) -> list[Action]:
    actions = {at: Action(verb=word.lemma) for at, word in enumerate(tree) if _is_action(tree, at)}
    for at in _things(tree):
        verb, preposition = _governor(tree, at)
        if verb not in actions or preposition in NO_PLACE:
            continue
        if not preposition and at < verb:
            continue
        things = actions[verb].primary if _is_primary(tree, verb, at, preposition) else actions[verb].secondary
        if (name := _name(tree, at)) not in things:
            things.append(name)
    return _give_tools_to_their_action(list(actions.values()))


def _children(tree: Tree, at: int, *relations: str) -> list[int]:
    return [child for child, word in enumerate(tree) if word.head == at and word.relation in relations]


def _is_action(tree: Tree, at: int) -> bool:
    word = tree[at]
    if word.lemma in {"be", "do", "have"} or any(before.text in NEGATIONS for before in tree[max(at - 2, 0) : at]):
        return False
    if word.head < 0:
        return word.tag.startswith("VB")
    return word.tag in {"VB", "VBG"} and not _modifies_a_noun(tree, at) and not _children(tree, at, *WITH_A_SUBJECT)


def _modifies_a_noun(tree: Tree, at: int) -> bool:
    """As in "remaining sugar" or "salt and chopped onion"."""
    word = tree[at]
    if word.head < 0 or word.lemma == "use" or tree[at - 1].text == "by":
        return False
    before_noun = at + 1 < len(tree) and tree[at + 1].tag.startswith(("NN", "JJ", "VBN", "CD"))
    return word.relation in INSIDE_A_PHRASE or (word.tag != "VB" and before_noun and tree[at - 1].tag != "RB")


def _things(tree: Tree) -> Iterator[int]:
    """The head of each noun phrase that names something."""
    depth = 0
    for at, word in enumerate(tree):
        depth += (word.text == "(") - (word.text == ")")
        if depth > 0 or at + 1 == len(tree) or not (word.tag.startswith("NN") or word.text in PRONOUNS):
            continue
        after = tree[at + 1]
        if word.text not in PRONOUNS and (after.tag.startswith("NN") or after.tag == "POS"):
            continue
        if word.relation in {"compound", "nummod"} and word.head > at and after.tag not in {",", "CC"}:
            continue
        is_subject = word.relation == "nsubj" and tree[word.head].head >= 0
        if is_subject or word.lemma in MEASURES or not word.text[0].isalpha():
            continue
        if len(word.text) > 1 and not (after.text == "of" and _stands_for_what_follows(tree, at)):
            yield at


def _stands_for_what_follows(tree: Tree, at: int) -> bool:
    """As in "a few pieces of" and "on top of"."""
    is_amount = tree[at].lemma in PORTIONS | MEASURES or tree[at].lemma.endswith("ful")
    return is_amount or [word.text for word in tree[at - 1 : at + 1]] == ["on", "top"]


def _governor(tree: Tree, at: int) -> tuple[int, str]:
    """The verb above a noun, or -1, and the preposition that joins them, through conjunctions and portions."""
    start, preposition = at, ""
    root = next(index for index, word in enumerate(tree) if word.head < 0)
    while at >= 0:
        word = tree[at]
        if word.head < 0 or (word.tag.startswith("VB") and not _modifies_a_noun(tree, at)):
            return at, preposition
        if _children(tree, at, *WITH_A_SUBJECT):
            break
        marked_at = [child for child in _children(tree, at, "case", "mark") if tree[child].tag != "POS"]
        markers = [tree[child].text for child in marked_at]
        if "until" in markers:
            break
        if markers[-1:] == ["of"]:
            owner = marked_at[-1] - 1
            if at == start and tree[owner].tag.startswith("NN") and not _stands_for_what_follows(tree, owner):
                break
        elif markers and not preposition:
            preposition = markers[0]
        # No phrase reaches across the main verb, whatever the parser says.
        at = root if min(at, word.head) < root < max(at, word.head) else word.head
    return -1, ""


def _is_primary(tree: Tree, verb: int, at: int, preposition: str) -> bool:
    between = [word.text for word in tree[verb + 1 : at]]
    if not preposition or (preposition in PARTICLES and between[:1] == [preposition] and between[1:2] != ["of"]):
        return True
    if at < verb or preposition not in between or "a" in between[between.index(preposition) :][:2]:
        return False
    if preposition == "with":
        return tree[verb].lemma in HANDLING_WHAT_FOLLOWS_WITH
    is_particle = between[0] == preposition and between.count(preposition) == 1
    return is_particle and preposition in {"in", "on"} and tree[verb].lemma in ADDING


def _name(tree: Tree, at: int) -> str:
    """Such as "olive oil", "bicarbonate of soda" or, for "the end of the cord", "cord end"."""
    if tree[at].text in PRONOUNS:
        return tree[at].text
    first = at
    while first and tree[first - 1].tag.startswith("NN") and tree[first - 1].lemma not in MEASURES:
        first -= 1
    nouns_after = list(takewhile(lambda word: word.tag.startswith("NN"), tree[at + 2 :]))
    if tree[at + 1].text == "of" and nouns_after and tree[at].lemma not in PARTS:
        return " ".join(word.lemma for word in [*tree[at : at + 2], *nouns_after])
    wholes = _children(tree, at, "nmod") if tree[at].lemma in PARTS and tree[at + 1].text == "of" else []
    modifiers = [tree[index] for index in wholes[:1] or range(first, at)]
    return " ".join(word.lemma for word in [*modifiers, tree[at]] if word.text[0].isalpha())


def _give_tools_to_their_action(actions: list[Action]) -> list[Action]:
    """In "beat the eggs using a fork", the fork is a secondary object of "beat"."""
    kept = [action for at, action in enumerate(actions) if action.verb != "use" or not at]
    tools = [tool for action in actions if action.verb == "use" for tool in action.primary]
    for action in [action for action in kept if action.verb != "use"][:1]:
        action.secondary += tools
    return kept
