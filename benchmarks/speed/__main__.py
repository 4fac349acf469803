"""Every row of docs/speed.md, each beside its baseline: python -m benchmarks.speed [ROW...] [--cores N] [--work DIR]"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.speed import stores, training
from benchmarks.speed.footage import GLASSES, footage
from benchmarks.speed.zero_shot import USUAL_S, Bench, Figures
from stepalign.workflow.launch import usable_cores

ROWS = [
    *("conversion", "default", "edited_recipe", "one_a_second", "paper", "training"),
    *("action_camera", "short_clips", "interfaces", "segments", "nothing_to_do", "ten_times"),
]


class Everything(Bench):
    def paper(self) -> Figures:
        """The paper's stores beside the plain way, and `zero_shot` beside the plain pipeline."""
        figures = stores.measure(footage(GLASSES, 60, self.work), self.work, self.cores)
        return figures | {"zero_shot_ratio": figures["plain_s_per_video_s"] * USUAL_S / self.usual[0].wall_s}

    def training(self) -> Figures:
        return training.measure(self.folder(), self.cores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--cores", type=int, default=usable_cores())
    parser.add_argument("--work", type=Path, help="keeps the generated footage for the next run")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).absolute()
        work.mkdir(parents=True, exist_ok=True)
        os.environ["STEPALIGN_CACHE"] = str(work / "cache")
        bench = Everything(work, options.cores)
        for row in options.rows or ROWS:
            print(
                f"{row:16}",
                "  ".join(f"{name} {value:.4g}" for name, value in getattr(bench, row)().items()),
                flush=True,
            )
        for run in work.glob("run_*"):
            shutil.rmtree(run)


if __name__ == "__main__":
    main()
