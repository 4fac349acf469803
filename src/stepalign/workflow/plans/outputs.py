"""What the rules for pages and exports need to know before any job starts."""

import os
from pathlib import Path

from stepalign.inputs.recording import Recording
from stepalign.workflow.project import Project, Wildcards

HERE = Path(__file__).parents[2] / "outputs" / "review"


def review_targets(project: Project, dataset: str, method: str) -> list[str]:
    return [f"results/exports/{dataset}/{method}/durations.csv", f"results/review/{dataset}/{method}/index.html"]


def previewed(project: Project, wildcards: Wildcards) -> list[Recording]:
    from stepalign.video.frames import probe
    from stepalign.video.playable import needs_preview

    if project.config.previews.quality == "none":
        return []
    return [each for each in project.selected(wildcards) if each.video and needs_preview(probe(each.video))]


def links(project: Project, wildcards: Wildcards) -> list[list[str]]:
    """Pages and ELAN files point to videos by path, and name the recipe's file."""
    return [
        [each.recipe.stem, *([str(each.video.resolve()), os.path.relpath(each.video)] if each.video else [])]
        for each in project.selected(wildcards)
    ]


def page_sources(project: Project, wildcards: Wildcards) -> list:
    return [HERE / "templates", HERE / "static", links(project, wildcards)]
