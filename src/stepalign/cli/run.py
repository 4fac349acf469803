"""stepalign run"""

from pathlib import Path
from typing import Annotated

import typer

from stepalign.cli.options import Cores


def run(
    targets: Annotated[
        list[str] | None, typer.Argument(help="Result files or rule names.", show_default="everything")
    ] = None,
    folder: Annotated[Path, typer.Option(metavar="DIR", help="The project, which holds config.yaml.")] = Path(),
    cores: Cores = None,
    slurm: Annotated[bool, typer.Option("--slurm", help="Submit the jobs to a Slurm cluster.")] = False,
) -> None:
    """Run the workflow in a project that `stepalign init` started."""
    from stepalign.workflow import launch
    from stepalign.workflow.home import HOME
    from stepalign.workflow.targets import default_targets

    options = ["--profile", str(HOME / "profiles" / "slurm")] if slurm else []
    config = launch.stored_config(folder)
    project = launch.run(folder, config, lambda project: targets or default_targets(project), cores, options=options)
    for target in targets or default_targets(project, quiet=True):
        if Path(target).suffix in (".csv", ".html"):
            print(folder / target)
    launch.raise_refusals(project)
