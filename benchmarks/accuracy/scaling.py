"""How the time to align grows with a video's length, against 100 steps, on generated embeddings.

python -m benchmarks.accuracy.scaling
"""

import time

import numpy as np

from stepalign.alignment.decode import align
from stepalign.embeddings.text import unit
from stepalign.evidence.frames import Frames, appearances, frame_evidence, match

STEPS, WIDTH, FRAMES_PER_S = 100, 768, 2


def seconds_to_align(minutes: int, count: int) -> float:
    """CPU time from frame and step embeddings to spans."""
    random, frames = np.random.default_rng(0), minutes * 60 * FRAMES_PER_S
    steps = unit(random.normal(size=(STEPS, WIDTH))).astype(np.float32)
    shown, edges_s = steps[np.arange(frames) * STEPS // frames], np.arange(frames + 1) / FRAMES_PER_S
    videos = [
        Frames(edges_s, unit(shown + random.normal(0, 0.2, shown.shape)).astype(np.float16)) for _ in range(count)
    ]
    began = time.process_time()
    matches = [match(video, steps, scale=112, bias=-17) for video in videos]
    evidence = frame_evidence(videos, matches, appearances(videos) if count > 1 else None)
    found = align({str(index): each for index, each in enumerate(evidence)})
    spent = time.process_time() - began
    assert len({span.step for span in found["0"]}) == STEPS
    return spent


if __name__ == "__main__":
    for count in (1, 2):
        short, long = (min(seconds_to_align(minutes, count) for _ in range(3)) for minutes in (12, 120))
        print(f"{count} together: 12 min in {short:.2f} s, 2 h in {long:.2f} s, {long / short:.1f} times")
