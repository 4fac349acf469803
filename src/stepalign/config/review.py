"""Settings of the review pages."""

from typing import Literal

from stepalign.config.section import Section


class Previews(Section):
    quality: Literal["quick", "smooth", "none"] = "quick"
    """quick is 360p at up to 10 fps, and for heavy footage only its key frames. smooth is 540p at up to 30 fps."""


class Settings(Section):
    previews: Previews = Previews()
    """Small copies, for the review pages, of footage that browsers cannot play."""
