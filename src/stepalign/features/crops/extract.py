"""A crop around the gaze for every frame, and a roomier one for training in every fifth.

Neither depends on labels or folds, so editing labels or retraining the proposals decodes nothing.
"""

import cv2
import numpy as np

from stepalign.config.stores import CropSettings
from stepalign.core.streams import batched
from stepalign.features.crops.boxes import gaze_box
from stepalign.features.extraction import Extraction
from stepalign.inputs.gaze.track import Gaze
from stepalign.video.probe import probe

TRAINING_ROOM = 8 / 7
BATCH = 16


def extract_crops(extraction: Extraction, gaze: Gaze, settings: CropSettings) -> None:
    info = probe(extraction.video)
    frame_size = (info.width, info.height)
    side = settings.box / np.array(gaze.area or frame_size)

    def crop(image: np.ndarray, point: np.ndarray, room: float = 1) -> tuple[np.ndarray, bytes]:
        left, top, right, bottom = box = gaze_box(point, side * room, frame_size)
        resized = _resize(image[top:bottom, left:right], round(settings.size * room))
        return box, cv2.imencode(".jpg", resized, [cv2.IMWRITE_JPEG_QUALITY, settings.quality])[1].tobytes()

    no_crop = np.zeros(4, np.int32), b""
    with extraction.store(settings.model_dump()) as store:
        for batch in batched(enumerate(extraction.frames(pixels="bgr24")), BATCH):
            times_s = np.array([frame.time_s for _, frame in batch])
            points = gaze.at(times_s)
            tight, roomy = [], []
            for (number, frame), point in zip(batch, points, strict=True):
                tight.append(crop(frame.image, point))
                roomy.append(no_crop if number % settings.training_every else crop(frame.image, point, TRAINING_ROOM))
            store.append(times_s, gaze=points.astype(np.float32), **_columns(tight), **_columns(roomy, "training_"))


def _resize(image: np.ndarray, size: int) -> np.ndarray:
    # Halving first keeps fine detail from aliasing, at a fraction of the cost of INTER_AREA.
    while min(image.shape[:2]) > 2 * size:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, (size, size))


def _columns(crops: list[tuple[np.ndarray, bytes]], prefix: str = "") -> dict[str, np.ndarray | list[bytes]]:
    return {f"{prefix}box": np.stack([box for box, _ in crops]), f"{prefix}jpeg": [jpeg for _, jpeg in crops]}
