"""The steps of a recipe or protocol, from text or Markdown as people write it."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from stepalign.common.errors import InputError
from stepalign.common.tables import read_lines
from stepalign.datasets.prose import prose_steps

MAX_BYTES = 1_000_000
MAX_STEPS = 500
MAX_STEP_CHARACTERS = 2000

STEP_WORD = r"(?:step|schritt|étape|etape|paso|passo|stap|шаг|步骤)"
NUMBERED = re.compile(
    rf"(?:{STEP_WORD} ?(\d{{1,4}})(?: ?[.:)\u2013\u2014\uff1a-]| *$| (?=(?-i:[A-Z])))"
    r"|\(?(\d{1,4})(?:\.?\)|[.:](?!\d)|[\u3001\uff0e]| [\u2013\u2014-] ))",
    re.IGNORECASE,
)
BARE_NUMBER = re.compile(r"(\d{1,4}) +")
BULLET = re.compile(r"(?:[-*+\u2013\u2014] +|[•·◦▪‣●○☐▢\uf0b7] *)(?:\[[ xX]\] +)?")
LETTERED = re.compile(r"\(?[a-z]\) +|[a-z]\. +")
RULE = re.compile(r"[-=_*~ ]{3,}")
STEP_HEADING = re.compile(
    r"(the )?(steps|method|directions|instructions|procedure|preparation|protocol|zubereitung|anleitung|préparation"
    r"|étapes|preparación|elaboración|instrucciones|pasos|preparazione|procedimento|bereiding|做法|步骤|作り方)"
)
OTHER_HEADING = re.compile(
    r"(ingredients?|equipment|materials?|tools|supplies|reagents|parts|(what )?you( will|'ll)? need|notes?|tips?"
    r"|nutrition|references|zutaten|ingrédients|matériel|ingredientes|ingredienti|ingrediënten|材料|食材)"
    r"( (and|&|for|needed|required|list|facts|für|pour|para|per)\b.*| ?\(.*\))?"
)


@dataclass(frozen=True)
class Line:
    kind: str
    """number, bullet, text, heading or blank"""
    text: str = ""
    indent: int = 0
    number: int = 0
    level: int = 0
    """The depth of a Markdown heading; 0 for any other line."""


def read_recipe(path: Path | str) -> list[str]:
    path = Path(path)
    text = "".join(read_lines(path, MAX_BYTES))
    if re.match(r"\s*(\{\\rtf|%PDF|<!doctype html|<html)", text, re.IGNORECASE):
        raise InputError(f"{path}: this is a formatted document; save the recipe as plain text or Markdown")
    steps = parse_recipe(text, title=path.stem)
    if not steps:
        cause = "only headings, ingredients or notes were found" if text.strip() else "the file is empty"
        raise InputError(f"{path}: the recipe has no steps: {cause}")
    if len(steps) > MAX_STEPS:
        raise InputError(f"{path}: the recipe has {len(steps):,} steps; the limit is {MAX_STEPS}")
    for number, step in enumerate(steps, 1):
        if len(step) > MAX_STEP_CHARACTERS:
            raise InputError(
                f"{path}: step {number} has {len(step):,} characters; the limit is {MAX_STEP_CHARACTERS:,}"
            )
    return steps


def parse_recipe(text: str, title: str = "") -> list[str]:
    """Numbered items are the steps where there are any; failing that bullets; failing that lines or sentences."""
    text = re.sub(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n", "", text)  # Markdown front matter
    lines = _step_section(_classify(text.split("\n")))
    lines = _with_bare_numbers(lines)
    if any(line.kind == "number" for line in lines):
        steps = _items(_without_outline_numbers(lines), "number")
        return _split_run_in_numbers(steps[0]) if len(steps) == 1 else steps
    if any(line.kind == "bullet" for line in lines):
        return _items(lines, "bullet")
    has_title = any(line.kind == "heading" for line in lines)
    return prose_steps([line.text if line.kind == "text" else "" for line in lines], None if has_title else title)


def _classify(raw_lines: list[str]) -> list[Line]:
    lines: list[Line] = []
    for raw in raw_lines:
        raw = raw.expandtabs(4)
        text = " ".join(re.sub("[\u200b\ufeff]", "", raw).split())
        if RULE.fullmatch(text) and lines and lines[-1].kind == "text":  # an underlined heading
            lines[-1] = Line("heading", lines[-1].text, level=1 if "=" in text else 2)
        lines.append(_line(text, indent=len(raw) - len(raw.lstrip())))
    return lines


def _line(text: str, indent: int) -> Line:
    hashes = re.match(r"#{1,6}(?!\d) ?", text)
    level = hashes[0].count("#") if hashes else 0
    is_bold = bool(re.fullmatch(r"\*\*[^*]+\*\*:?", text))
    text = _without_markup(text[hashes.end() :].rstrip(" #") if hashes else text)
    if not re.search(r"\w", text) or re.fullmatch(r"```.*|<!--.*-->", text):
        return Line("blank")
    if numbered := NUMBERED.match(text):
        rest = text[numbered.end() :].strip()
        if level and _section_kind(rest):
            return Line("heading", rest, level=level)
        return Line("number", rest, indent, int(numbered[1] or numbered[2]), level)
    if bullet := BULLET.match(text) or LETTERED.match(text):
        return Line("bullet", text[bullet.end() :], indent)
    is_label = text.endswith(":") and len(text.split()) <= 4 and not indent and not text[0].islower()
    if level or is_bold or is_label or _section_kind(text):
        return Line("heading", text, level=level)
    return Line("text", text, indent)


def _without_markup(text: str) -> str:
    text = re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", text)
    text = re.sub(r"\[([^\[\]]+)\]\([^() ]*\)", r"\1", text)
    text = re.sub(r"(?<![\w*])(\*\*|__|\*|_|`)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])", r"\2", text)
    return text.strip()


def _section_kind(heading: str) -> str:
    name = heading.casefold().rstrip(" :\uff1a")
    return "steps" if STEP_HEADING.fullmatch(name) else "other" if OTHER_HEADING.fullmatch(name) else ""


def _step_section(lines: list[Line]) -> list[Line]:
    """Leave out ingredients and notes, and whatever comes before a heading such as Method."""
    kept: list[Line] = []
    after_lists: list[Line] = []
    skipped: Line | None = None  # the heading of the section being left out
    listed = ""  # the kind of line which that section holds
    in_steps = False
    for previous, line in zip([Line("blank"), *lines], lines, strict=False):
        kind = _section_kind(line.text) if line.kind == "heading" else ""
        if kind == "other":
            skipped, listed = line, ""
        elif kind == "steps":
            # Under Preparation, a protocol may have steps of its own before its Procedure.
            kept, skipped, in_steps = [*kept, line] if in_steps else [line], None, True
        elif skipped and line.level and not (0 < skipped.level < line.level and line.kind == "heading"):
            skipped = None
            kept.append(line)
        elif not skipped:
            kept.append(line)
        elif line.kind in ("number", "bullet", "text"):
            listed = listed or line.kind
            # Steps may follow the ingredients with no heading: the kind of line changes, or a gap does it.
            if after_lists or (line.kind != listed and (previous.kind == "blank" or line.kind == "number")):
                after_lists.append(line)
        elif after_lists:
            after_lists.append(line)
    has_list = any(line.kind in ("number", "bullet") for line in kept)
    return kept if in_steps or has_list or not after_lists else [Line("heading"), *after_lists]


def _with_bare_numbers(lines: list[Line]) -> list[Line]:
    """`1 Scan card`, as in the paper's files. Only a count from 1 tells such numbers from quantities."""
    if any(line.kind == "number" for line in lines):
        return lines
    has_background_line = any(line.text.casefold() == "0 unknown" for line in lines)
    lines = [line for line in lines if line.text.casefold() != "0 unknown"]
    found = {
        at: bare for at, line in enumerate(lines) if line.kind == "text" and (bare := BARE_NUMBER.match(line.text))
    }
    numbers = [int(bare[1]) for bare in found.values()]
    last = max(found, default=0)
    prose_follows = any(line.kind == "text" and line.text[0].isupper() for line in lines[last + 1 :])
    if has_background_line or (len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and not prose_follows):
        for at, bare in found.items():
            lines[at] = replace(lines[at], kind="number", text=lines[at].text[bare.end() :], number=int(bare[1]))
    return lines


def _without_outline_numbers(lines: list[Line]) -> list[Line]:
    """Numbered headings are the steps, unless they only group numbered lists."""
    if all(line.level for line in lines if line.kind == "number"):
        return lines
    return [replace(line, kind="heading") if line.level else line for line in lines]


def _items(lines: list[Line], kind: str) -> list[str]:
    """The list's items, each with its wrapped lines, sub-items and the paragraphs that lie inside the list."""
    items: list[list[str]] = []
    opener: Line | None = None
    last = max(at for at, line in enumerate(lines) if line.kind == kind)
    for at, line in enumerate(lines):
        follows_gap = lines[at - 1].kind == "blank"
        is_nested = opener is not None and line.indent >= opener.indent + 2
        if line.kind == kind:
            if is_nested:
                items[-1].append(line.text)
            elif opener and not follows_gap and line.number > opener.number + 20:  # "heat to\n350. Then"
                items[-1].append(f"{line.number}. {line.text}")
            else:
                items.append([line.text])
                opener = line
        elif line.kind == "heading":
            opener = None
        elif opener and line.kind != "blank":
            owns_paragraphs = at < last or opener.level or not opener.text or line.indent > opener.indent
            if follows_gap and not owns_paragraphs:
                opener = None  # closing words
            else:
                items[-1].append(line.text)
    return [text for parts in items if (text := " ".join(filter(None, parts)))]


def _split_run_in_numbers(text: str) -> list[str]:
    """`Boil water. 2. Pour it. 3. Stir.`, the rest of a list typed on one line."""
    marks = list(re.finditer(r"(?<=[.!?;,]) \(?(\d{1,3})[.)] ", text))
    marks = [mark for _, mark in takewhile(lambda pair: int(pair[1][1]) == pair[0], enumerate(marks, 2))]
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True) if start < end]
