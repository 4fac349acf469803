"""EGTEA Gaze+ (Li, Liu and Rehg), as its archives unpack."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.inputs.folders import walk
from stepalign.inputs.layouts import hahn
from stepalign.inputs.recording import Recording

FPS = 24
VIDEO_COUNT = 86
VIDEO_NAME = re.compile(r"(?P<person>O?P\d\d)-R\d\d-(?P<task>[A-Za-z]+)")
ACTION_COLUMNS = ("id", "clip", "video", "first", "last", "label", "verb", "objects")


def list_recordings(folder: Path) -> list[Recording]:
    files = walk(folder)
    gaze, actions = gaze_files(files), action_file(files)
    return [
        replace(recording, gaze=gaze.get(recording.name), actions=None if recording.labels else actions)
        for recording in hahn.list_recordings(folder, files, "egtea", VIDEO_NAME)
    ]


def action_file(files: list[Path]) -> Path | None:
    return next((path for path in files if path.name == "action_labels.csv"), None)


def gaze_files(files: list[Path]) -> dict[str, Path]:
    """An unpacked file, or else the archive that holds it."""
    found: dict[str, Path] = {}
    for archive in (path for path in files if path.name == "gaze_data.zip"):
        try:
            with zipfile.ZipFile(archive) as opened:
                found |= {Path(name).stem: archive for name in opened.namelist()}
        except zipfile.BadZipFile:
            raise InputError(f"{archive}: the archive is damaged or incomplete; download it again") from None
    found |= {path.stem: path for path in files if path.suffix == ".txt"}
    return {name: path for name, path in found.items() if VIDEO_NAME.fullmatch(name)}


def read_actions(path: Path, video: str) -> list[Span]:
    """One video's rows of `action_labels.csv`: all of its actions, not only those in the 106 classes."""
    rows = hahn.headless_rows(path, ACTION_COLUMNS, ";")
    return sorted(hahn.action(row, per_second=1000) for row in rows if row["video"] == video)


def read_start_stop(path: Path) -> dict[str, tuple[float, float]]:
    """The part of each video that `start_stop_frames.csv` names, in seconds."""
    rows = hahn.headless_rows(path, ("video", "start", "stop"), "\t")
    return {row["video"]: (row.integer("start") / FPS, row.integer("stop") / FPS) for row in rows}
