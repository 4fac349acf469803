"""What previews, clips and a two-hour page cost: python -m benchmarks.speed.review FOLDER

FOLDER keeps the footage between runs.
"""

import resource
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.speed.footage import ACTION_CAMERA, EXAMPLES, footage
from stepalign.common.spans import Span
from stepalign.common.video import read_frames
from stepalign.datasets.recording import Recording
from stepalign.exports.clips import write_clips
from stepalign.exports.results import result_of
from stepalign.review.pages import page_name, write_pages
from stepalign.review.previews import write_preview

LENGTH_S = 10
TIME_THE_PAGE = """() => {
  const median = (action) => Array.from({length: 21}, (_, turn) => {
    const start = performance.now();
    action(turn);
    return performance.now() - start;
  }).sort((a, b) => a - b)[10];
  const drag = (turn) => edgeMoved(labels.spans, labels.spans[2000], "end", 3003 + turn, page.duration, false);
  return {
    "one move of a drag": median((turn) => labels.preview(...drag(turn))),
    "one edit, stored": median((turn) => labels.commit(...drag(turn + 30))),
    "one frame of playback": median((turn) => player.seek(100 + turn / 60)),
  };
}"""


def time_copies(folder: Path) -> None:
    video = footage(ACTION_CAMERA, LENGTH_S, folder)
    result = result_of(Recording("a", "a", EXAMPLES / "recipe.txt", video), [Span(0, LENGTH_S, 1)])
    preview = folder / "preview.mp4"
    for name, work, made in [
        ("decoding for zero_shot", lambda: sum(1 for _ in read_frames(video, 2, (224, 224))), None),
        ("quick preview", partial(write_preview, video, "quick", preview), preview),
        ("smooth preview", partial(write_preview, video, "smooth", preview), preview),
        ("clips", partial(write_clips, result, folder / "clips/clips.csv"), folder / "clips/step_001.mp4"),
    ]:
        start = time.process_time()
        work()
        print(
            f"{name}: {(time.process_time() - start) * 60 / LENGTH_S:.1f} CPU s and",
            f"{made.stat().st_size / 1e6 * 60 / LENGTH_S if made else 0:.1f} MB a minute of video;",
            f"peak memory so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB",
        )


def time_page(folder: Path) -> None:
    recording = Recording("long", "long", folder / "long.txt", segments=folder / "long.csv")
    recording.recipe.write_text("".join(f"{step}. Stir pot {step}\n" for step in range(1, 101)))
    (folder / "long.csv").write_text("start_s,end_s,verb,objects\n0,7200,stir,pot\n")
    found = [Span(1.5 * at, 1.5 * at + 1.5, at % 100 + 1, confidence=0.8) for at in range(4800)]
    write_pages([result_of(recording, found)], {}, "benchmark", "zero_shot", folder / "review/index.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((folder / "review" / page_name(recording)).absolute().as_uri())
        for name, ms in page.evaluate(TIME_THE_PAGE).items():
            print(f"2 h, 100 steps, 4,800 spans, {name}: {ms:.1f} ms of script")


if __name__ == "__main__":
    time_copies(Path(sys.argv[1]))
    time_page(Path(sys.argv[1]))
