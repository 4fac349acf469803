"""Reels: the stills of each EGTEA video, in order, as a short film with known steps.

A still is named VIDEO_STARTMS_ENDMS_NOUN.jpg after the action that it comes from. It is shown, under a slow pan,
for that action's length, within bounds. Reels have hard cuts and no real motion.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np

from stepalign.core.files import atomic
from stepalign.core.spans import UNSCORED, Span

FPS = 12
HOLD_S = (1, 5)
WIDTH, HEIGHT, PAN = 608, 456, 24
SAME_START_S = 0.05


@dataclass(frozen=True, order=True)
class Still:
    start_s: float
    path: Path
    frames: int


def stills_of(folder: Path, video: str) -> list[Still]:
    stills = []
    for path in folder.glob(f"{video}_*.jpg"):
        start_s, end_s = (int(ms) / 1000 for ms in path.stem.split("_")[1:3])
        stills.append(Still(start_s, path, round(FPS * np.clip(round(end_s - start_s, 3), *HOLD_S))))
    return sorted(stills)


def reel_truth(stills: Iterable[Still], labels: list[Span]) -> list[Span]:
    truth, shown = [], 0
    for still in stills:
        step = next((span.step for span in labels if abs(span.start_s - still.start_s) < SAME_START_S), UNSCORED)
        truth.append(Span(shown / FPS, (shown + still.frames) / FPS, step))
        shown += still.frames
    return truth


def film(stills: Iterable[Still], path: Path) -> None:
    with atomic(path) as partial, av.open(str(partial), "w") as reel:
        stream = reel.add_stream(
            "libx264", FPS, width=WIDTH, height=HEIGHT, options={"crf": "20", "preset": "ultrafast"}
        )
        for still in stills:
            image = cv2.imread(str(still.path))
            for offset in np.linspace(0, PAN, still.frames).astype(int):
                view = image[offset:, offset:][:HEIGHT, :WIDTH].copy()
                reel.mux(stream.encode(av.VideoFrame.from_ndarray(view, "bgr24")))
        reel.mux(stream.encode())
