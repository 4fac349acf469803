"""From a recipe's text to its parsed steps, with pronouns resolved."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from stepalign.paper.parsing.actions import actions_in
from stepalign.paper.parsing.steps import Action, ParsedRecipes, ParsedStep
from stepalign.paper.parsing.syntax import Parser, Sentence, Tree
from stepalign.paper.parsing.words import PRONOUNS


@dataclass
class Mention:
    """The primary objects of one action, which a later pronoun may stand for."""

    step: int
    things: list[str]
    plural: bool


def parse_steps(texts: list[str], trees: list[list[Sentence]]) -> list[ParsedStep]:
    """`trees` is what `Parser.trees` gives for the texts."""
    mentions: list[Mention] = []
    steps = []
    for number, (text, sentences) in enumerate(zip(texts, trees, strict=True), 1):
        step = ParsedStep(number=number, text=text)
        for sentence in sentences:
            by_clause = [actions_in(tree) for tree in sentence]
            for tree, actions in zip(sentence, by_clause, strict=True):
                for action in actions:
                    _resolve_pronouns(action, step, mentions)
                    if action.primary:
                        mentions.append(Mention(number, action.primary, _is_plural(action.primary, tree)))
            _share_objects(sentence, by_clause)
            actions = [action for actions in by_clause for action in actions]
            step.actions += actions
            step.root_verbs += [word.lemma for word in sentence[0] if word.head < 0 and word.tag.startswith("VB")]
        steps.append(step)
    return steps


def _is_plural(things: list[str], tree: Tree) -> bool:
    head = things[0].split()[-1]
    return len(things) > 1 or any(word.lemma == head and word.tag in {"NNS", "NNPS"} for word in tree)


def _resolve_pronouns(action: Action, step: ParsedStep, mentions: list[Mention]) -> None:
    """A pronoun stands for the latest primary objects that agree in number: in this step if it has any, else before."""
    candidates = [mention for mention in mentions if mention.step == step.number] or mentions

    def resolve(thing: str) -> list[str]:
        if thing not in PRONOUNS:
            return [thing]
        agreeing = [mention for mention in candidates if mention.plural == (thing == "them")] or candidates
        if not agreeing:
            return []
        if agreeing[-1].step != step.number:
            step.after = sorted({*step.after, agreeing[-1].step})
        return agreeing[-1].things

    action.primary = list(dict.fromkeys(name for thing in action.primary for name in resolve(thing)))
    action.secondary = list(dict.fromkeys(name for thing in action.secondary for name in resolve(thing)))


def _share_objects(sentence: Sentence, by_clause: list[list[Action]]) -> None:
    """In "peel and chop the onions", the onions are peeled too."""
    for at in reversed(range(len(sentence) - 1)):
        is_bare = sentence[at][-2].head < 0
        if is_bare and by_clause[at] and by_clause[at + 1]:
            by_clause[at][-1].primary = list(by_clause[at + 1][0].primary)


def parse_recipes(recipes: Mapping[str, list[str]], stanza_dir: Path) -> ParsedRecipes:
    parser = Parser(stanza_dir)
    return {name: parse_steps(texts, parser.trees(texts)) for name, texts in recipes.items()}
