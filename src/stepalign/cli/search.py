"""stepalign search"""

from pathlib import Path
from typing import Annotated

import typer

from stepalign.cli.align import clock
from stepalign.cli.options import Cores


def search(
    description: Annotated[str, typer.Argument(help='What to look for, such as "pour the milk".')],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An output folder of `stepalign align`, or a project.")],
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many moments to list.")] = 10,
    cores: Cores = None,
) -> None:
    """List the moments that best fit a description, across the videos that DIR has seen."""
    from stepalign.outputs import search as moments
    from stepalign.workflow.launch import usable_cores

    found = moments.search(description, folder, top, cores or usable_cores())
    print(f"{'similarity':>10}  {'time':<17}  video")
    for moment in found:
        print(f"{moment.similarity:10.3f}  {f'{clock(moment.start_s)}-{clock(moment.end_s)}':<17}  {moment.video}")
