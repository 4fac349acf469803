"""Parsed steps, and the file that holds those of a data set."""

from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from stepalign.core.files import write_text


class Action(BaseModel):
    """Lower-case lemmas. An object may be a compound, such as "olive oil"."""

    verb: str
    primary: list[str] = []
    secondary: list[str] = []


class ParsedStep(BaseModel):
    number: int
    text: str
    actions: list[Action] = []
    after: list[int] = []
    """The earlier steps that a pronoun of this one refers to."""
    root_verbs: list[str] = []
    """The main verb of each sentence."""

    @property
    def verbs(self) -> list[str]:
        return [action.verb for action in self.actions]

    @property
    def primary(self) -> list[str]:
        return [thing for action in self.actions for thing in action.primary]

    @property
    def secondary(self) -> list[str]:
        return [thing for action in self.actions for thing in action.secondary]


ParsedRecipes = dict[str, list[ParsedStep]]
FORMAT = TypeAdapter(ParsedRecipes)


def write_parsed(path: Path | str, recipes: ParsedRecipes) -> None:
    write_text(path, FORMAT.dump_json(recipes, indent=1).decode())


def read_parsed(path: Path | str) -> ParsedRecipes:
    """The steps of each recipe, by recipe id."""
    return FORMAT.validate_json(Path(path).read_bytes())
