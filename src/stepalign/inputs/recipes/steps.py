"""The steps of a recipe or protocol, from text or Markdown as people write it."""

import re
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.inputs.recipes.outline import Line, blocks, classify, has, lists_quantities, step_lines
from stepalign.inputs.recipes.prose import prose_steps
from stepalign.inputs.user_tables import read_lines

MAX_BYTES = 1_000_000
MAX_LINES = 10_000
MAX_STEPS = 500
MAX_STEP_CHARACTERS = 2000

BARE_NUMBER = re.compile(r"(\d{1,4}) +")


def read_recipe(path: Path | str) -> list[str]:
    path = Path(path)
    text = "".join(read_lines(path, MAX_BYTES))
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path}: the recipe has more than {MAX_LINES:,} lines")
    if re.match(r"\s*(\{\\rtf|%PDF|<!doctype html|<html)", text, re.IGNORECASE):
        raise InputError(f"{path}: this is a formatted document; save the recipe as plain text or Markdown")
    if control := re.search(r"[\x01-\x08\x0e-\x1b]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{path}, line {line}: there is a control character, {control[0]!r}; save it as plain text")
    steps = parse_recipe(text, title=path.stem)
    if not steps:
        cause = (
            "only headings, ingredients or notes were found; number the steps" if text.strip() else "the file is empty"
        )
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
    lines = _with_bare_numbers(step_lines(classify(text)))
    if has(lines, "number"):
        steps = _items(_without_outline_numbers(lines), "number")
        return _split_run_in_numbers(steps[0]) if len(steps) == 1 else steps
    for run in blocks(lines):
        if _lists_ingredients(lines, run):
            lines[run.start : run.stop] = [Line("blank")] * len(run)
    if has(lines, "bullet"):
        return _items(lines, "bullet")
    texts = [line.text if line.kind == "text" else "" for line in lines]
    return prose_steps(texts, None if has(lines, "heading") else title)


def _lists_ingredients(lines: list[Line], run: range) -> bool:
    """A list with no heading: of quantities, or of short names that the text right after it goes on to use."""
    block = lines[run.start : run.stop]
    if lists_quantities(block):
        return True
    if any(line.kind != "bullet" or len(line.text.split()) > 3 for line in block):
        return False
    following = " ".join(line.text for line in lines[run.stop : run.stop + 100] if line.kind == "text").casefold()
    return sum(line.text.casefold() in following for line in block) > len(block) / 2


def _with_bare_numbers(lines: list[Line]) -> list[Line]:
    """`1 Scan card`, as in the paper's files. Only a count from 1 tells such numbers from quantities."""
    if has(lines, "number"):
        return _with_forgotten_marks(lines)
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


def _with_forgotten_marks(lines: list[Line]) -> list[Line]:
    """In a list numbered `1.` and `3.`, a line that opens with a bare 2 is the second step."""
    taken, previous = {line.number for line in lines}, 0
    for at, line in enumerate(lines):
        bare = BARE_NUMBER.match(line.text) if line.kind == "text" else None
        is_next = bare and int(bare[1]) == previous + 1 and previous + 1 not in taken
        if bare and is_next and (previous + 2 in taken or line.text[bare.end()].isupper()):
            lines[at] = replace(line, kind="number", text=line.text[bare.end() :], number=previous + 1)
        previous = lines[at].number or previous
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
