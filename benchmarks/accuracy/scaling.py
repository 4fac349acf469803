"""How the time and memory to align grow with a video's length, against 100 steps, on generated embeddings.

python -m benchmarks.accuracy.scaling
"""

import time
import tracemalloc

import numpy as np

from benchmarks.accuracy.measure import table
from stepalign.alignment.decode import align
from stepalign.core.vectors import unit
from stepalign.evidence.step_text.captions import Captions
from stepalign.evidence.step_text.everyday import EVERYDAY
from stepalign.evidence.step_text.matching import Frames, frame_evidence, match

STEPS, WIDTH, FRAMES_PER_S, SCALE = 100, 768, 2, 112


def cost(minutes: int, count: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes, from frame and step embeddings to spans."""
    random, frames = np.random.default_rng(0), minutes * 60 * FRAMES_PER_S
    steps, everyday = (unit(random.normal(size=(n, WIDTH))).astype(np.float32) for n in (STEPS, len(EVERYDAY)))
    captions = Captions(SCALE * steps, SCALE * everyday, np.ones(STEPS), characters=30)
    shown, edges_s = steps[np.arange(frames) * STEPS // frames], np.arange(frames + 1) / FRAMES_PER_S
    videos = [unit(shown + random.normal(0, 0.2, shown.shape)).astype(np.float16) for _ in range(count)]

    def run() -> None:
        evidence = (frame_evidence(match(Frames(edges_s, rows, rows, np.zeros(frames)), captions)) for rows in videos)
        found = align({str(index): each for index, each in enumerate(evidence)})
        assert len({span.step for span in found["0"]}) == STEPS

    began = time.process_time()
    run()
    spent = time.process_time() - began
    tracemalloc.start()
    run()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return spent, peak / 1e6


if __name__ == "__main__":
    header = ["videos together", "12 min: s", "MB", "2 h: s", "MB"]
    table(header, ([count, *cost(12, count), *cost(120, count)] for count in (1, 2)), digits=1)
