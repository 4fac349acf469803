"""The lines of a recipe by kind, and those of them that can hold steps."""

import re
from dataclasses import dataclass, field

from stepalign.inputs.recipes.prose import SENTENCE_END

STEP_WORD = r"(?:step|schritt|étape|etape|paso|passo|stap|шаг|步骤)"
NUMBERED = re.compile(
    rf"(?:{STEP_WORD} ?(\d{{1,4}})(?: ?[.:)\u2013\u2014\uff1a-]| *$| (?=(?-i:[A-Z])))"
    r"|\(?(\d{1,4})(?:\.?\)|[.:](?!\d)|[\u3001\uff0e]| [\u2013\u2014-] (?!\d)))",
    re.IGNORECASE,
)
BULLET = re.compile(r"(?:[-*+\u2013\u2014] +|[•·◦▪‣●○☐▢\uf0b7] *|\(?[a-z]\) +|[a-z]\. +)(?:\[[ xX]\] +)?")
UNDERLINE = re.compile(r"={3,}|-{3,}")
NOT_CONTENT = re.compile(
    r"\W*|```.*|<!--.*-->|\|.*\||(serves|servings|makes|yield|(prep\w*|cook\w*|total) time):? \d.{0,40}", re.IGNORECASE
)
QUALIFIER = r"( (and|&|for|needed|required|list|facts|für|pour|para|per)( [^ .]+){0,3}| ?\([^()]*\))?"
HEADINGS = {
    "steps": "(the )?(steps|method|directions|instructions|procedure|preparation|protocol|zubereitung|anleitung"
    "|préparation|étapes|preparación|elaboración|instrucciones|pasos|preparazione|procedimento|bereiding|做法|步骤|作り方)",
    "things": "(ingredients?|equipment|materials?|tools|supplies|reagents|parts|(what )?you( will|['\u2019]ll)? need"
    f"|zutaten|ingrédients|matériel|ingredientes|ingredienti|ingrediënten|材料|食材){QUALIFIER}",
    "notes": f"(notes?|tips?|nutrition|references|hinweise?|tipps?|notas?|conseils?){QUALIFIER}",
}


@dataclass(frozen=True)
class Line:
    kind: str
    """number, bullet, text, heading or blank"""
    text: str = ""
    indent: int = 0
    number: int = 0
    level: int = 0
    """The depth of a Markdown heading; 0 for any other line."""


@dataclass
class Section:
    topic: str = ""
    """steps, things, notes, or nothing where the heading does not say"""
    level: int = 0
    lines: list[Line] = field(default_factory=list)


def classify(text: str) -> list[Line]:
    text = re.sub(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n", "", text)  # Markdown front matter
    raws = re.sub("[\u200b\ufeff]", "", text).expandtabs(4).split("\n")
    texts = [" ".join(raw.split()) for raw in raws]
    lines: list[Line] = []
    for raw, before, text, after in zip(raws, ["", *texts], texts, [*texts[1:], ""], strict=False):
        line = _line(text, indent=len(raw) - len(raw.lstrip()))
        if line.kind != "text" or (before and (line.text[0].islower() or line.indent)):  # or a wrapped line
            lines.append(line)
            continue
        label, *rest = re.split("[:\uff1a]", line.text, maxsplit=1)
        if _topic(label):
            run_in = _line("".join(rest).strip(), 0)
            is_duration = _topic(label) == "steps" and run_in.kind == "text" and run_in.text[0].isdigit()
            lines += [Line("blank")] if is_duration else [Line("heading", label), run_in]
        elif UNDERLINE.fullmatch(after) and not before:
            lines.append(Line("heading", line.text, level=1 if "=" in after else 2))
        else:
            is_label = rest == [""] and len(label.split()) <= 4 and (not before or NUMBERED.match(after))
            lines.append(Line("heading", label) if is_label else line)
    return lines


def _line(text: str, indent: int) -> Line:
    hashes = re.match(r"#{1,6}(?!\d) ?", text)
    level = hashes[0].count("#") if hashes else 0
    is_bold = bool(re.fullmatch(r"\*\*[^*.]+\*\*:?", text))
    text = _without_markup(text[hashes.end() :].rstrip(" #") if hashes else text.removeprefix("> "))
    if NOT_CONTENT.fullmatch(text):
        return Line("blank")
    if numbered := NUMBERED.match(text):
        rest = text[numbered.end() :].strip()
        if level and _topic(rest):
            return Line("heading", rest, level=level)
        return Line("number", rest, indent, int(numbered[1] or numbered[2]), level)
    if bullet := BULLET.match(text):
        return Line("bullet", text[bullet.end() :], indent)
    return Line("heading", text, level=level) if level or is_bold else Line("text", text, indent)


def _without_markup(text: str) -> str:
    text = re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", text)
    text = re.sub(r"\[([^\[\]]+)\]\([^() ]*\)", r"\1", text)
    text = re.sub(r"(?<![\w*])(\*\*|__|\*|_|`)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])", r"\2", text)
    return text.strip()


def _topic(heading: str) -> str:
    name = heading.casefold().rstrip(" :\uff1a")
    return next((topic for topic, pattern in HEADINGS.items() if re.fullmatch(pattern, name)), "")


def step_lines(lines: list[Line]) -> list[Line]:
    """Leave out ingredients and notes, and the introduction that comes before the ingredients or the method."""
    introduction: list[Line] | None = None
    kept: list[Line] = []
    sections, last_number = _sections(lines), 0
    for section, following in zip(sections, [*sections[1:], Section("notes")], strict=True):
        if section.topic in ("things", "steps") and introduction is None:
            introduction, kept = kept, []
        rest = section.lines
        if section.topic == "things":  # where no section of steps follows, they may come with no heading
            rest = [rest[0], *_after_things(rest)] if following.topic == "notes" else []
        elif section.topic == "notes":
            rest = _after_notes(section, last_number)
        kept += rest
        last_number = next((line.number for line in reversed(rest) if line.number), last_number)
    if introduction and (not blocks(kept) or (has(introduction, "number") and has(kept, "number"))):
        return introduction + kept
    return kept


def has(lines: list[Line], kind: str) -> bool:
    return any(line.kind == kind for line in lines)


def blocks(lines: list[Line]) -> list[range]:
    """The indices of each run of lines that no gap, heading or start of a numbered list breaks."""
    found: list[range] = []
    for at, line in enumerate(lines):
        if line.kind in ("blank", "heading"):
            continue
        continues = (
            found and found[-1].stop == at and (line.kind != "number" or lines[found[-1].start].kind == "number")
        )
        found.append(range(found.pop().start if continues else at, at + 1))
    return found


def lists_quantities(block: list[Line]) -> bool:
    amounts = sum(line.kind != "number" and line.text[:1].isnumeric() for line in block)
    return amounts >= max(2, len(block) / 2) and not any(SENTENCE_END.search(line.text) for line in block)


def _sections(lines: list[Line]) -> list[Section]:
    sections = [Section()]
    for line in lines:
        topic, current = _topic(line.text) if line.kind == "heading" else "", sections[-1]
        is_subheading = line.kind == "heading" and 0 < current.level < line.level and current.topic
        if topic or (line.level and not is_subheading):
            sections.append(Section(topic, line.level))
        sections[-1].lines.append(line)
    return sections


def _after_things(lines: list[Line]) -> list[Line]:
    """What follows the first list and any more like it."""
    runs = blocks(lines)
    for run in runs[1:]:
        block = lines[run.start : run.stop]
        is_terse = all(len(line.text.split()) <= 3 and not SENTENCE_END.search(line.text) for line in block)
        is_alike = is_terse and block[0].kind == lines[runs[0].start].kind
        if run is runs[-1] or not (is_alike or lists_quantities(block)):
            return lines[run.start :]
    return []


def _after_notes(section: Section, last_number: int) -> list[Line]:
    """A note ends where the steps' count goes on. Without a Markdown heading it is one block."""
    runs = blocks(section.lines)
    end = runs[0].stop if runs and not section.level else len(section.lines)
    resumed = (at for at, line in enumerate(section.lines[:end]) if line.number == last_number + 1)
    return [section.lines[0], *section.lines[next(resumed, end) :]]
