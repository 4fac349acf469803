"""stepalign export"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stepalign.cli.options import Cores
from stepalign.core.errors import InputError

if TYPE_CHECKING:
    from stepalign.workflow.project import Project


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An output folder of `stepalign align`, or a project.")],
    clips: Annotated[bool, typer.Option("--clips", help="Also cut one video file for each step.")] = False,
    video: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Cut clips from this video alone. May be repeated.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="Export this method's result alone.", show_default="all")
    ] = None,
    cores: Cores = None,
) -> None:
    """Write JSON, WebVTT chapters, ELAN files, a table of durations and, on request, clips."""
    from stepalign.workflow import launch

    def targets(project: "Project") -> list[str]:
        runs = _runs(project, method)
        tables = [f"results/exports/{dataset}/{name}/durations.csv" for dataset, name in runs]
        return tables + (_clip_tables(project, runs, video or []) if clips or video else [])

    project = launch.run(folder, launch.stored_config(folder), targets, cores)
    for target in targets(project):
        print((folder / target).parent)
    launch.raise_refusals(project)


def _runs(project: "Project", method: str | None) -> list[tuple[str, str]]:
    """Each data set that is in place, with each of its methods."""
    present = [name for name in project.config.datasets if project.in_place(name)]
    runs = [(dataset, name) for dataset in present for name in project.dataset(dataset).methods]
    if method and method not in (methods := sorted({name for _, name in runs})):
        raise InputError(f"{project.folder}: the method {method!r} is not run here; choose from {', '.join(methods)}")
    return [(dataset, name) for dataset, name in runs if method in (None, name) and project.recordings(dataset)]


def _clip_tables(project: "Project", runs: list[tuple[str, str]], names: list[str]) -> list[str]:
    videos = [(dataset, method, each) for dataset, method in runs for each in project.recordings(dataset) if each.video]
    if not videos and not project.refused():
        raise InputError(f"{project.folder}: there is no video here to cut clips from")
    if unknown := set(names) - {each.name for *_, each in videos}:
        raise InputError(f"{project.folder}: no video is named {min(unknown)!r}; give its file name without the ending")
    return [
        f"results/clips/{dataset}/{method}/{each.id}/clips.csv"
        for dataset, method, each in videos
        if not names or each.name in names
    ]
