"""EGTEA Gaze+ (Li, Liu and Rehg), as its archives unpack."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from stepalign.config.datasets import Dataset
from stepalign.config.downloads import Downloads, Source
from stepalign.core.errors import InputError
from stepalign.core.spans import Span
from stepalign.inputs.folders import videos_by_stem, walk
from stepalign.inputs.layouts import hahn
from stepalign.inputs.layouts.layout import Part
from stepalign.inputs.recording import Recording

FPS = 24
VIDEO_COUNT = 86
VIDEO_NAME = re.compile(r"(?P<person>O?P\d\d)-R\d\d-(?P<task>[A-Za-z]+)")
ACTION_COLUMNS = ("id", "clip", "video", "first", "last", "label", "verb", "objects")


class Egtea(hahn.PaperLayout):
    name, page, fps, video_name = "egtea", hahn.EGTEA_PAGE, FPS, VIDEO_NAME

    def recordings(self, dataset: Dataset) -> list[Recording]:
        files = walk(folder := dataset.path.absolute())
        gaze, actions = gaze_files(files), action_file(files)
        parts = read_start_stop(folder / "steps" / "start_stop_frames.csv") if dataset.start_stop else {}
        return [
            replace(
                each, gaze=gaze.get(each.name), actions=None if each.labels else actions, scored_s=parts.get(each.name)
            )
            for each in self.named_recordings(folder, files)
        ]

    def actions(self, path: Path, video: str) -> list[Span]:
        return read_actions(path, video)

    def hand_masks(self, dataset: Dataset) -> Path | None:
        patterns = ("Masks", "[!.]*/Masks", "[!.]*/*/Masks")  # a hidden folder may be half unpacked
        found = (path.parent for pattern in patterns for path in sorted(dataset.path.glob(pattern)))
        return dataset.hand_masks or next(found, None)

    def lacking_parts(self, dataset: Dataset, sources: Downloads) -> Iterator[Part]:
        files = walk(folder := dataset.path)
        yield Part(sources.egtea_steps, folder / "steps", "data/EDGTEA")
        if not action_file(files):
            yield Part(sources.egtea_actions, folder / "action_annotation", "")
        if not gaze_files(files):
            yield Part(sources.egtea_gaze, folder / "gaze_data", "")
        if not self.hand_masks(dataset):
            yield Part(sources.egtea_hands, folder / "hand14k", "")
        links, present = folder / "video_links.txt", videos_by_stem(files)
        if sum(bool(VIDEO_NAME.fullmatch(name)) for name in present) < VIDEO_COUNT:
            yield Part(sources.egtea_videos, links)
        for address in links.read_text(encoding="utf-8").split() if links.exists() else []:
            name = Path(urlsplit(address).path).stem
            if VIDEO_NAME.fullmatch(name) and name not in present:
                yield Part(Source(address=_direct(address)), folder / "videos" / f"{name}.mp4")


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


def _direct(address: str) -> str:
    """Dropbox sends the file, not a page about it, when the query has dl=1."""
    parts = urlsplit(address)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith("dl=")]
    return parts._replace(query="&".join([*query, "dl=1"])).geturl()
