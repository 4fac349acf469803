"""Gaze files as trackers export them. Each reader yields time, x and y on the video's clock and frame."""

import gzip
import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from stepalign.common.errors import InputError
from stepalign.common.tables import Row, bounded_lines, column_name, parse_table, read_lines
from stepalign.datasets.gaze import Gaze

MAX_BYTES = 2_000_000_000
MAX_SAMPLES = 10_000_000
BEGAZE_FPS = 24
NEON_FRAME_SIZE = (1600, 1200)
LOST = ("", "-", "nan", "na", "n/a", "#n/a", "null", "none")

Sample = tuple[float, float, float]
FrameSize = Callable[[], tuple[int, int]]


def read_gaze(path: Path, frame_size: FrameSize, name: str = "") -> Gaze:
    """The format is told from the content. `name` picks a video's file out of a zip archive."""
    try:
        lines = _lines(path, name)
        head = list(islice(lines, 100))
        lines, opening = chain(head, lines), column_name(" ".join(head))
        if "".join(head).lstrip().startswith("{"):
            return _gaze(_tobii(lines, path), path)
        if "_por_x_px" in opening:
            return _gaze(_begaze(lines, path, head), path)
        if "gaze_x_px" in opening:
            return _gaze(_neon(lines, path), path)
        return _plain(lines, path, frame_size)
    except (OSError, EOFError, UnicodeDecodeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path}: the gaze file cannot be unpacked: {error}") from None


def _lines(path: Path, name: str) -> Iterator[str]:
    if path.suffix.lower() == ".gz":
        with gzip.open(path, "rt", encoding="utf-8-sig") as file:
            yield from bounded_lines(file, path)
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.namelist() if Path(member).name == f"{name}.txt"]
            if not members:
                raise InputError(f"{path}: the archive holds no {name}.txt; unpack it and name the gaze file itself")
            with io.TextIOWrapper(archive.open(members[0]), encoding="utf-8-sig") as file:
                yield from bounded_lines(file, path / members[0])
    else:
        yield from read_lines(path, MAX_BYTES)


def _array(samples: Iterator[Sample], path: Path) -> np.ndarray:
    array = np.fromiter(chain.from_iterable(samples), float).reshape(-1, 3)
    if not len(array):
        raise InputError(f"{path}: the file has no gaze samples")
    return array


def _gaze(samples: Iterator[Sample], path: Path) -> Gaze:
    return Gaze.of(_array(samples, path))


def _coordinate(row: Row, column: str) -> float:
    return math.nan if row[column].lower() in LOST else row.number(column)


def _plain(lines: Iterator[str], path: Path, frame_size: FrameSize) -> Gaze:
    """`time_s,x,y`, in fractions of the frame or in its pixels."""
    rows = parse_table(lines, path, ("time_s", "x", "y"), max_rows=MAX_SAMPLES)
    samples = _array(((row.seconds("time_s"), _coordinate(row, "x"), _coordinate(row, "y")) for row in rows), path)
    xy = samples[:, 1:]
    xy[(xy == 0).all(axis=1)] = np.nan  # how many trackers write a lost sample
    is_positive = (xy > 0).all(axis=1)
    if is_positive.any() and np.median(xy[is_positive].max(axis=1)) > 2:
        xy /= frame_size()
    gaze = Gaze.of(samples)
    if np.isnan(gaze.xy).sum() > np.isnan(xy).sum() + 0.9 * np.isfinite(xy).sum():
        raise InputError(f"{path}: nearly all points are outside the frame; x and y count from its top left corner")
    return gaze


def _begaze(lines: Iterator[str], path: Path, head: list[str]) -> Iterator[Sample]:
    """SMI BeGaze's raw export: pixels of the calibration area, and the scene video's frame as a count or a timecode."""
    opening = "".join(head)
    area = re.search(r"Calibration Area:\W+([1-9]\d{0,4})\W+([1-9]\d{0,4})", opening, re.IGNORECASE)
    if not area:
        raise InputError(f"{path}: the BeGaze header has no 'Calibration Area'; export it with the header")
    width, height = int(area[1]), int(area[2])
    eye = next((eye for eye in "bl" if f"{eye}_por_x_px" in column_name(opening)), "r")
    x_column, y_column, event_column = f"{eye}_por_x_px", f"{eye}_por_y_px", f"{eye}_event_info"
    required = ("time", "type", x_column, y_column, "frame")
    optional = [event_column] if event_column in column_name(opening) else []
    latest_s = 0.0
    for row in parse_table(lines, path, required, optional, MAX_SAMPLES):
        if row["type"].upper() != "SMP":  # a message, not a sample
            continue
        if code := re.fullmatch(r"(\d\d):(\d\d):(\d\d):(\d\d)", row["frame"]):
            time_s = int(code[1]) * 3600 + int(code[2]) * 60 + int(code[3]) + int(code[4]) / BEGAZE_FPS
        else:
            time_s = row.integer("frame") / BEGAZE_FPS
        if time_s < latest_s:  # the counter jumped back: those frames have their gaze already
            continue
        latest_s = time_s
        x, y = _coordinate(row, x_column), _coordinate(row, y_column)
        is_lost = x == y == 0 or row[event_column].lower() == "blink"
        yield (time_s, math.nan, math.nan) if is_lost else (time_s, x / width, y / height)


def _neon(lines: Iterator[str], path: Path) -> Iterator[Sample]:
    """Pupil Labs Neon's gaze.csv: scene camera pixels, and UTC nanoseconds."""
    origin_ns = _neon_origin_ns(path)
    required = ("timestamp_ns", "gaze_x_px", "gaze_y_px")
    for row in parse_table(lines, path, required, ("worn", "blink_id"), MAX_SAMPLES):
        time_s = (_nanoseconds(row) - origin_ns) / 1e9
        if row["blink_id"].lower() not in LOST or row["worn"].lower() in ("0", "0.0", "0,0", "false"):
            yield time_s, math.nan, math.nan
        else:
            x, y = _coordinate(row, "gaze_x_px"), _coordinate(row, "gaze_y_px")
            yield time_s, x / NEON_FRAME_SIZE[0], y / NEON_FRAME_SIZE[1]


def _neon_origin_ns(path: Path) -> int:
    """Gaze starts later than the video does, so its own first sample cannot stand for the first frame."""
    clock = next((file for file in clock_files(path) if file.is_file()), None)
    if clock is None:
        raise InputError(
            f"{path}: Neon's gaze is timed in UTC, and the time of the video's first frame is in the export's "
            f"world_timestamps.csv; put that beside it as {clock_files(path)[0].name}"
        )
    for row in parse_table(read_lines(clock, MAX_BYTES), clock, ("timestamp_ns",)):
        return _nanoseconds(row)
    raise InputError(f"{clock}: the table has no rows")


def clock_files(path: Path) -> list[Path]:
    """Where the frame times that belong to a Neon gaze file may be."""
    own = path.with_name(f"{path.stem}_world_timestamps.csv")
    return [path.with_name("world_timestamps.csv"), own] if path.stem == "gaze" else [own]


def _nanoseconds(row: Row) -> int:
    if not re.fullmatch(r"\d{1,20}", row["timestamp_ns"]):
        raise row.error(
            f"the timestamp {row['timestamp_ns'][:40]!r} is not a whole number of nanoseconds; "
            "spreadsheets round them, so use the file as it was exported"
        )
    return int(row["timestamp_ns"])


def _tobii(lines: Iterator[str], path: Path) -> Iterator[Sample]:
    """Tobii Pro Glasses 3's gazedata: a JSON object a line, in seconds of the video and fractions of its frame."""
    for number, line in enumerate(lines, 1):
        if number > MAX_SAMPLES:
            raise InputError(f"{path}: the file has more than {MAX_SAMPLES:,} samples")
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if record["type"] == "gaze":
                x, y = record["data"].get("gaze2d", (math.nan, math.nan))
                if not math.isfinite(time_s := float(record["timestamp"])):
                    raise ValueError
                yield time_s, float(x), float(y)
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            raise InputError(f"{path}, line {number}: this is not a Tobii Pro Glasses 3 gaze record") from None
