"""What a data set's stores hold, and the disk they take."""

from collections.abc import Iterable
from pathlib import Path

from stepalign.core.csv_files import write_table
from stepalign.core.store import open_store


def write_inventory(stores: Iterable[Path | str], output: Path) -> None:
    rows = []
    for path in map(Path, stores):
        with open_store(path) as store:
            seconds, megabytes = round(float(store.attrs["duration_s"]), 3), round(path.stat().st_size / 1e6, 3)
            rows.append([path.parts[-3], path.stem, len(store["time_s"]), seconds, megabytes, store.attrs["model"]])
    write_table(output, ["store", "video", "rows", "duration_s", "megabytes", "model"], rows)
