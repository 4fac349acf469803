"""The object seen in each frame, and the histogram that those votes give any segment."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stepalign.core.spans import Span
from stepalign.core.store import nearest, open_store, write_store

TOP = 3


@dataclass(frozen=True)
class Votes:
    times_s: np.ndarray
    ranked: np.ndarray
    """(frames, up to TOP) indices into `names`, likeliest first. The first is the frame's vote."""
    names: list[str]

    def names_at(self, times_s: np.ndarray) -> list[str]:
        return [self.names[index] for index in self.ranked[nearest(self.times_s, times_s), 0]]

    def label(self, spans: Iterable[Span]) -> list[Span]:
        """The spans with their most voted objects, most votes first. One between two frames takes the nearer."""
        labelled = []
        for span in spans:
            first, stop = np.searchsorted(self.times_s, [span.start_s, span.end_s])
            times_s = self.times_s[first:stop] if stop > first else np.array([(span.start_s + span.end_s) / 2])
            histogram = Counter(self.names_at(times_s))
            labelled.append(replace(span, objects=tuple(name for name, _ in histogram.most_common(TOP))))
        return labelled


def write_votes(path: Path | str, videos: Mapping[str, Votes], settings: dict[str, Any], model: str) -> None:
    """One store for all of a fold's videos, which follow one another in it."""
    with write_store(path, settings, model, compression="gzip") as store:
        for votes in videos.values():
            store.append(votes.times_s, ranked=votes.ranked.astype(np.int32))
            store.attrs["names"] = json.dumps(votes.names)
        store.attrs["frames"] = json.dumps({video: len(votes.times_s) for video, votes in videos.items()})


def read_votes(path: Path | str) -> dict[str, Votes]:
    """By recording id."""
    with open_store(path) as store:
        frames, names = json.loads(store.attrs["frames"]), json.loads(store.attrs["names"])
        cuts = np.cumsum(list(frames.values()))[:-1]
        pieces = zip(frames, np.split(store["time_s"][:], cuts), np.split(store["ranked"][:], cuts), strict=True)
        return {video: Votes(times_s, ranked, names) for video, times_s, ranked in pieces}
