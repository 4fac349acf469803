"""One performance of a recipe, and the files that belong to it."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

CODE_VERSION = 1
SAFE_ID = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"


def safe_id(name: str) -> str:
    """A name fit for a wildcard. Names that differ keep different ids."""
    if re.fullmatch(SAFE_ID, name):
        return name
    readable = "_".join(re.findall(r"[A-Za-z0-9]+", name))[:60]
    return f"{readable}-{hashlib.sha256(name.encode(errors='surrogateescape')).hexdigest()[:8]}".lstrip("-")


@dataclass(frozen=True)
class Recording:
    id: str
    name: str
    """The input's stem, as results show it."""
    recipe: Path
    video: Path | None = None
    segments: Path | None = None
    """A table of known action segments, given instead of a video."""
    gaze: Path | None = None
    labels: Path | None = None
    actions: Path | None = None
    """Action labels, where a data set keeps them apart from the step labels."""
    person: str = ""
    layout: str = "sheet"
    """Which readers understand these files: sheet, egtea or beoid."""
    gaze_clock: Path | None = None
    """The video's frame times, where gaze is timed by another clock."""
    scored_s: tuple[float, float] | None = None
    """The part of the video that the labels count in, if not all of it."""

    @property
    def recipe_id(self) -> str:
        return safe_id(self.recipe.stem)
