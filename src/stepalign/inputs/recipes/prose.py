"""Steps from a recipe that has no numbers or bullets: its lines, its paragraphs or its sentences."""

import re
from itertools import groupby, pairwise

SENTENCE_END = re.compile(r"[.!?\u3002\uff01\uff1f][\"')\u201d]?$")
SENTENCE_BREAK = re.compile(r"[.!?][\"')\u201d]? (?=[^\W\d]|[¡¿])|[\u3002\uff01\uff1f] ?")
ABBREVIATION = re.compile(r"\b(approx|ca|dr|e\.g|i\.e|fig|lbs?|no|oz|pkg|st|tbsp?|tsp|vs|z\. ?b|z)\.$", re.IGNORECASE)
SHORTEST_WRAP = 30
LONGEST_TITLE_WORDS = 8


def prose_steps(lines: list[str], title: str | None) -> list[str]:
    """`title` is the file's stem, or None where the recipe's title has been left out already."""
    blocks = [list(block) for is_text, block in groupby(lines, key=bool) if is_text]
    if title is not None and blocks and _opens_with_title(blocks, title):
        blocks[0] = blocks[0][1:]
    steps = [step for block in blocks if block for step in _unwrap(block)]
    return _sentences(steps[0]) if len(steps) == 1 else steps


def _opens_with_title(blocks: list[list[str]], stem: str) -> bool:
    first, *rest = (line for block in blocks for line in block)
    if not rest or SENTENCE_END.search(first) or len(first.split()) > LONGEST_TITLE_WORDS:
        return False
    if first.casefold() == stem.replace("_", " ").replace("-", " ").casefold() or re.match("How to ", first):
        return True
    if len(blocks[0]) > 1:
        return False
    return all(SENTENCE_END.search(block[-1]) for block in blocks[1:]) or (len(blocks) == 2 and len(rest) > 1)


def _unwrap(block: list[str]) -> list[str]:
    """Join the lines that an editor broke. A block broken throughout is one paragraph."""
    width = max(map(len, block))
    is_full = [len(line) + 1 + len(after.split()[0]) > width >= SHORTEST_WRAP for line, after in pairwise(block)]
    is_punctuated = bool(SENTENCE_END.search(block[-1]))
    runs_on = [
        line.endswith(",")
        or (
            not SENTENCE_END.search(line)
            and len(line) >= SHORTEST_WRAP / 2
            and ((after[0].islower() and block[0][0].isupper()) or (full and is_punctuated))
        )
        for (line, after), full in zip(pairwise(block), is_full, strict=True)
    ]
    if any(runs_on) and all(is_full) and is_punctuated:
        return [" ".join(block)]
    steps = [[block[0]]]
    for line, joins in zip(block[1:], runs_on, strict=True):
        if joins:
            steps[-1].append(line)
        else:
            steps.append([line])
    return [" ".join(parts) for parts in steps]


def _sentences(paragraph: str) -> list[str]:
    cuts = [
        mark.end()
        for mark in SENTENCE_BREAK.finditer(paragraph)
        if not ABBREVIATION.search(paragraph[max(0, mark.start() - 10) : mark.start() + 1])
        and (paragraph[0].islower() or not paragraph[mark.end() :][:1].islower())
    ]
    return [text for start, end in pairwise([0, *cuts, len(paragraph)]) if (text := paragraph[start:end].strip())]
