"""Head motion for every frame."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from stepalign.config.stores import MotionSettings
from stepalign.core.streams import batched
from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.store import MaskReader
from stepalign.features.motion.homography import NO_MOTION, Motion, estimate_motion, find_points, nine_numbers
from stepalign.video.frames import Frame


def motions(
    frames: Iterable[Frame], masks: MaskReader | None, settings: MotionSettings
) -> Iterator[tuple[float, Motion]]:
    """How each grey frame lies to the one before it."""
    before = None
    for time_s, image in frames:
        after = find_points(image, masks.at(time_s) if masks else None, settings.points)
        yield time_s, estimate_motion(before, after, settings.min_inliers) if before else NO_MOTION
        before = after


def extract_motion(extraction: Extraction, masks: Path | str | None, settings: MotionSettings) -> None:
    size = extraction.size_with_long_side(settings.side)
    found = motions(extraction.frames(size, "gray"), MaskReader(masks) if masks else None, settings)
    with extraction.store({**settings.model_dump(), "hands_removed": bool(masks)}) as store:
        for batch in batched(found, 256):
            store.append(
                [time_s for time_s, _ in batch],
                homography=np.stack([nine_numbers(motion.homography, size[::-1]) for _, motion in batch]),
                inliers=np.array([motion.inliers.sum() for _, motion in batch], np.int16),
            )
