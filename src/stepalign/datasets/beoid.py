"""BEOID, the Bristol Egocentric Object Interactions Dataset (Damen et al.), as its archives unpack."""

import re
from pathlib import Path

import numpy as np

from stepalign.common.errors import InputError
from stepalign.common.spans import Span
from stepalign.common.tables import Row, read_lines
from stepalign.datasets import authors
from stepalign.datasets.folders import videos_by_stem, walk
from stepalign.datasets.gaze import Gaze
from stepalign.datasets.recording import Recording

FPS = 30
FRAME_SIZE = (640, 480)
VIDEO_NAME = re.compile(r"(?P<person>\d\d)_(?P<task>[A-Za-z]+)\d")
GAZE_SUFFIX = "_3DGazeData.txt"


def list_recordings(folder: Path) -> list[Recording]:
    """Every video that has a video file or step labels."""
    files = walk(folder)
    videos, labels = videos_by_stem(files), authors.label_files(folder)
    gaze = {path.name.removesuffix(GAZE_SUFFIX): path for path in files if path.name.endswith(GAZE_SUFFIX)}
    actions = {path.stem: path for path in files if path.parent.name == "Annotations" and path.suffix == ".csv"}
    return [
        Recording(
            id=name,
            name=name,
            recipe=authors.recipe_file(folder, parts["task"]),
            video=videos.get(name),
            gaze=gaze.get(name),
            labels=labels.get(name),
            actions=None if name in labels else actions.get(name),
            person=parts["person"],
            layout="beoid",
        )
        for name in sorted({*videos, *labels})
        if (parts := VIDEO_NAME.fullmatch(name))
    ]


def read_actions(path: Path) -> list[Span]:
    """The official labels. They have no step column, unlike the authors' files of the same names."""
    rows = authors.headless_rows(path, ("first", "last", "verb", "objects"))
    return sorted(authors.action(row, FPS) for row in rows)


def read_gaze(path: Path) -> Gaze:
    """The frame column counts from the tracker's start, so its least value is taken as the video's first frame."""
    columns = ("time", "frame", "x", "y")
    rows = (
        Row(path, number, dict(zip(columns, line.split(), strict=False)))
        for number, line in enumerate(read_lines(path), 1)
        if line.strip()
    )
    samples = np.array([[row.number(column) for column in columns[1:]] for row in rows])
    if not len(samples):
        raise InputError(f"{path}: the file has no gaze samples")
    samples[:, 0] -= samples[:, 0].min()
    return Gaze.of(samples / (FPS, *FRAME_SIZE), FRAME_SIZE)  # a lost pupil, -2000, falls far outside the frame
