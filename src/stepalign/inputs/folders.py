"""Finding a data set's files wherever its archives put them."""

import os
from collections.abc import Callable
from pathlib import Path

VIDEO_SUFFIXES = (".mp4", ".avi", ".mov", ".mkv", ".webm", ".m4v", ".mpg", ".mpeg", ".mts", ".m2ts", ".wmv")
# Tens of thousands of images and clips, none of which is a whole video or its labels.
BULK_FOLDERS = {"Images", "Masks", "cropped_clips", "stills", "__MACOSX"}


def walk(folder: Path, is_skipped: Callable[[Path], bool] = lambda folder: folder.name in BULK_FOLDERS) -> list[Path]:
    """The visible files under a folder, sorted, through links but never twice through one folder."""
    files: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and not is_skipped(Path(parent, name)))
        files += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(files)


def videos_by_stem(files: list[Path]) -> dict[str, Path]:
    return {path.stem: path for path in reversed(files) if path.suffix.lower() in VIDEO_SUFFIXES}
