"""Figure 2's bars."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from stepalign.outputs.figure_file import save_figure


def draw_density(rows: Sequence[dict[str, Any]], path: Path | str) -> None:
    figure = Figure((8, 3), layout="constrained")
    titles = {"words_per_minute": "Words per minute of video", "mean_minutes": "Mean length in minutes"}
    for axes, (measure, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for shift, label, column in ((-0.2, "measured", measure), (0.2, "paper", f"paper_{measure}")):
            heights = [row[column] or np.nan for row in rows]
            axes.bar_label(axes.bar(np.arange(len(rows)) + shift, heights, 0.4, label=label), fmt="%.1f")
        axes.set(title=title, xticks=range(len(rows)), xticklabels=[row["dataset"] for row in rows], ymargin=0.15)
    axes.legend()
    save_figure(figure, path)
