"""A few frames of a video, each with its stored mask, motion, gaze and crops."""

from pathlib import Path

import cv2
import numpy as np

from stepalign.config.stores import MotionSettings
from stepalign.core.files import write_bytes
from stepalign.core.store import nearest, open_store
from stepalign.features.appearance.extract import hands_alone
from stepalign.features.crops.store import CropReader
from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.store import MaskReader
from stepalign.features.motion.extract import motions
from stepalign.features.motion.homography import in_pixels
from stepalign.video.frames import Frame
from stepalign.video.probe import probe

ROWS = 6
SIDE = 400
GREEN, RED, YELLOW, CYAN, WHITE = (0, 255, 0), (255, 60, 60), (255, 230, 0), (0, 230, 255), (255, 255, 255)


def draw_contact_sheet(
    extraction: Extraction, masks: Path | str | None, motion: Path | str, crops: Path | str, settings: MotionSettings
) -> None:
    hands, crop_reader = MaskReader(masks) if masks else None, CropReader(crops)
    info = probe(extraction.video)
    size, motion_size = extraction.size_with_long_side(SIDE), extraction.size_with_long_side(settings.side)
    candidates = crop_reader.training_frames_in(0, np.inf)
    rows = np.unique(candidates[((np.arange(ROWS) + 0.5) / ROWS * len(candidates)).astype(int)])
    needed = {*rows, *(rows - 1)}
    frames = {row: frame for row, frame in enumerate(extraction.frames(size)) if row in needed}
    strips = []
    with open_store(motion) as motion_store, open_store(crops) as crop_store:
        for row in rows:
            time_s, image = frames[row]
            mask = hands.at(time_s) if hands else np.zeros((1, 1), bool)
            box = crop_store["box"][row] * np.tile(np.divide(size, (info.width, info.height)), 2)
            pair = [_grey(frames[each], motion_size) for each in (row - 1, row) if each in frames]
            _, matches = list(motions(pair, hands, settings))[-1]
            to_tile = np.divide(size, motion_size)
            stored = motion_store["homography"][nearest(motion_store["time_s"][:], time_s)]
            tiles = {
                f"{time_s:.2f} s: hands, gaze, box": _view(image, mask, crop_store["gaze"][row], box),
                "matches and head motion" if stored.any() else "no head motion found": _matches(
                    image, matches.before * to_tile, matches.after * to_tile, matches.inliers, stored
                ),
                "hands alone" if hands else "no hand network": hands_alone(image, mask),
                "crop": cv2.resize(crop_reader.crops([row])[0], (size[1],) * 2),
                "training crop": cv2.resize(crop_reader.training_crops([row])[0], (size[1],) * 2),
            }
            strips.append(np.hstack([_captioned(tile, caption) for caption, tile in tiles.items()]))
    write_bytes(extraction.output, cv2.imencode(".png", np.vstack(strips)[..., ::-1])[1].tobytes())


def _grey(frame: Frame, size: tuple[int, int]) -> Frame:
    return Frame(frame.time_s, cv2.resize(cv2.cvtColor(frame.image, cv2.COLOR_RGB2GRAY), size))


def _view(image: np.ndarray, mask: np.ndarray, gaze: np.ndarray, box: np.ndarray) -> np.ndarray:
    tile, size = image.copy(), image.shape[1::-1]
    shown = (cv2.resize(mask * np.uint8(255), size) > 127).astype(np.uint8)
    cv2.drawContours(tile, cv2.findContours(shown, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, GREEN, 2)
    cv2.rectangle(tile, _pixel(box[:2]), _pixel(box[2:] - 1), YELLOW, 2)
    if not np.isnan(gaze).any():
        cv2.drawMarker(tile, _pixel(gaze * size), RED, cv2.MARKER_CROSS, 18, 3)
    return tile


def _matches(
    image: np.ndarray, before: np.ndarray, after: np.ndarray, inliers: np.ndarray, stored: np.ndarray
) -> np.ndarray:
    """Kept matches in green and rejected ones in red; in cyan, how the stored homography moves a grid."""
    tile = image // 2
    for start, end, kept in zip(before, after, inliers, strict=True):
        cv2.circle(tile, _pixel(end), 2, GREEN if kept else RED, -1)
        if kept:
            cv2.line(tile, _pixel(start), _pixel(end), GREEN)
    if stored.any():
        grid = (np.indices((4, 3)).reshape(2, -1).T + 0.5) / (4, 3) * image.shape[1::-1]
        for start, end in zip(
            grid, cv2.perspectiveTransform(grid[None], in_pixels(stored, image.shape))[0], strict=True
        ):
            cv2.circle(tile, _pixel(start), 4, CYAN)
            cv2.line(tile, _pixel(start), _pixel(end), CYAN, 2)
    return tile


def _captioned(tile: np.ndarray, caption: str) -> np.ndarray:
    framed = cv2.copyMakeBorder(tile, 22, 2, 2, 2, cv2.BORDER_CONSTANT)
    return cv2.putText(framed, caption, (4, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.5, WHITE, 1, cv2.LINE_AA)


def _pixel(xy: np.ndarray) -> tuple[int, int]:
    return round(float(xy[0])), round(float(xy[1]))
