"""Find the commands in a tagged sentence.

Parsers learn from prose and read "Slice tomatoes" as a noun phrase. Each command is therefore cut out, and parsed alone
with its verb marked.
"""

from dataclasses import dataclass

from stepalign.paper.parsing.words import MEASURES, PLACING, VERBS, Word

STOPS = {";", ":", "then"}
JOINS = {",", "and", "or", "but", "-", *STOPS}
SUBORDINATORS = {"until", "till", "if", "so", "while", "as", "once", "that", "because"}
DESTINATIONS = {"in", "into", "on", "onto", "over", "to"}
OPEN_TAGS = {"NN", "NNP", "JJ", "VB", "VBP", "VBD", "VBN", "FW", "UH"}


@dataclass
class Clause:
    texts: list[str]
    verb: int | None
    """The index of the imperative, where there is one."""


def split_clauses(words: list[Word]) -> list[Clause]:
    """One clause for each imperative. What stands before the first, such as "In a large bowl,", belongs to it."""
    words = _join_hyphens(words)
    starts: list[int] = []
    verbs: list[int] = []
    for start in range(len(words)):
        if start and words[start - 1].text not in JOINS and verbs:
            continue
        at = _skip_adverbs(words, start)
        if at < len(words) and at not in verbs and _is_imperative(words, start, at, verbs):
            starts.append(_clause_start(words, start, verbs[-1]) if verbs else 0)
            verbs.append(at)
    if not verbs:
        return [Clause([word.text for word in words], None)]
    clauses = []
    for start, verb, end in zip(starts, verbs, [*starts[1:], len(words)], strict=True):
        while end - 1 > verb and words[end - 1].text in {*JOINS, ".", "!"}:
            end -= 1
        clauses.append(Clause([word.text for word in words[start:end]], verb - start))
    return clauses


def mistagged_nouns(words: list[Word], verb: int) -> list[int]:
    """Words among a command's objects that stand where only a noun can, as in "add the vanilla" or "add bay leaves"."""
    found = []
    for at in range(verb + 1, len(words) - 1):
        before, word, after = words[at - 1 : at + 2]
        if word.text in SUBORDINATORS or word.tag in {"MD", "WDT", "WRB"}:
            break
        ends_phrase = after.tag in {".", ",", "CC", "IN", "-LRB-"}
        if word.tag in {"VB", "VBP", "VBZ", "FW"}:
            is_noun = before.tag not in {"TO", "PRP", "RB"} and words[verb].text not in {"let", "make"}
        elif word.tag in {"JJ", "JJR", "VBG"}:
            in_list = before.tag in {",", "CC"} and words[at - 2].tag.startswith("NN")
            follows_amount = before.tag.startswith("NN") and before.text.removesuffix("s") in MEASURES
            opens_list = at == verb + 1 and after.tag == "CC" and words[at + 2].tag.startswith("NN")
            is_noun = ends_phrase and (
                follows_amount
                or opens_list
                or (before.tag in {"DT", "CD"} and after.tag != ",")
                or (in_list and word.tag != "VBG")
            )
        else:
            is_noun = False
        if is_noun and word.text not in {"is", "are", "has", "have"}:
            found.append(at)
    return found


def _join_hyphens(words: list[Word]) -> list[Word]:
    """Make one word of "stir-fry" and "non-stick", tagged as the last part is."""
    joined: list[Word] = []
    for word in words:
        if len(joined) > 1 and joined[-1].tag == "HYPH" and word.text.isalpha() and joined[-2].text[0].isalpha():
            joined[-2:] = [Word(f"{joined[-2].text}-{word.text}", word.tag)]
        else:
            joined.append(word)
    return joined


def _clause_start(words: list[Word], start: int, previous_verb: int) -> int:
    """A phrase between a semicolon and a command belongs to that command."""
    return next((at + 1 for at in range(start - 1, previous_verb, -1) if words[at].text == ";"), start)


def _skip_adverbs(words: list[Word], at: int) -> int:
    while at + 1 < len(words) and words[at].text not in VERBS and _is_preamble(words[at]):
        at += 1
    return at


def _is_preamble(word: Word) -> bool:
    return word.tag == "RB" or word.text in {"do", "please", "first", "next", "then"}


def _is_imperative(words: list[Word], start: int, at: int, verbs: list[int]) -> bool:
    word, before = words[at], words[start - 1] if start else None
    after = words[at + 1] if at + 1 < len(words) else Word(".", ".")
    if not word.text[0].isalpha() or after.text == "of":
        return False
    known = word.text.split("-")[-1] in VERBS
    inflected = word.text.endswith("ed") and not word.text.endswith(("eed", "hred"))
    if not known and (word.tag not in OPEN_TAGS or inflected):
        return False
    if before is None:
        return after.tag not in {"VBZ", "MD"}
    if before.text not in JOINS:  # The first command, after an opening phrase that has no comma
        return before.tag.startswith(("NN", "VBN", "JJ")) and (word.tag == "VB" or (known and after.tag == "DT"))
    if before.text in STOPS:
        return True
    if word.tag == "JJ" and after.tag.startswith("NN") and words[start - 2].tag.startswith("NN"):
        return False  # "butter, brown sugar and eggs"
    if known or (after.tag in {"DT", "PRP", "PRP$", "RP"} and word.text not in {"half", "all"}):
        return True
    if verbs and _destination_is_still_to_come(words, verbs[-1], at):
        return False
    opens = not verbs and before.text == "," and word.tag != "JJ"
    earlier = words[max(start - 2, 0)]
    ends_no_list = word.tag != "JJ" and (start - 2 in verbs or earlier.text.removesuffix("s") in MEASURES)
    return word.tag == "VB" or opens or ends_no_list


def _destination_is_still_to_come(words: list[Word], verb: int, at: int) -> bool:
    """In "pour cereal and milk into a bowl" the bowl belongs to "pour", so "milk" starts no command."""
    first = next((index for index in range(verb, len(words)) if words[index].text in DESTINATIONS), -1)
    return words[verb].text in PLACING and at < first <= at + 2
