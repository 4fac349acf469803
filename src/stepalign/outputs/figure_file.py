"""Saving a figure whole or not at all."""

from pathlib import Path

from matplotlib.figure import Figure

from stepalign.core.files import atomic


def save_figure(figure: Figure, path: Path | str) -> None:
    with atomic(path) as partial:
        figure.savefig(partial, dpi=110)
