"""A sample of a video's trajectories: one row for those that start in the same frame."""

import numpy as np

from stepalign.config.stores import TrajectorySettings
from stepalign.core.streams import batched
from stepalign.features.extraction import Extraction, note_frame_times
from stepalign.features.trajectories.store import DESCRIPTOR_WIDTH
from stepalign.features.trajectories.tracker import follow


def extract_trajectories(extraction: Extraction, settings: TrajectorySettings) -> None:
    frames = extraction.frames(extraction.size_with_long_side(settings.side), "gray")
    with extraction.store(settings.model_dump(), compression="gzip") as store:
        for batch in batched(follow(note_frame_times(frames, store), settings), 16):
            counts = np.array([len(tracks.descriptors) for tracks in batch], np.int16)
            descriptors = np.zeros((len(batch), settings.tracks, DESCRIPTOR_WIDTH), np.uint8)
            for row, tracks in zip(descriptors, batch, strict=True):
                row[: len(tracks.descriptors)] = tracks.descriptors
            store.append([tracks.time_s for tracks in batch], descriptors=descriptors, count=counts)
