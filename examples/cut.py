"""Cut the example's videos and labels from CaptainCook4D clips: python examples/cut.py CLIPS_FOLDER"""

import sys
from pathlib import Path

import av

from stepalign.core.csv_files import write_table

HERE = Path(__file__).parent
FPS = 30
CLIPS = ["peel_garlic", "chop_cucumber", "whisk_batter", "mix_corn", "top_lettuce"]  # by step; garlic is background
ORDERS = {
    "take1": [0, 1, 2, 3, 4],
    "take2": [1, 2, 0, 3, 4],
    "take3": [1, 0, 3, 4],  # skips step 2
    "take4": [1, 3, 2, 4, 0],  # swaps steps 2 and 3
    "take5": [1, 0, 2, 3, 4],
}


def cut(clips: Path, take: int, name: str) -> None:
    rows, count = [], 0
    with av.open(str(HERE / "videos" / f"{name}.mp4"), "w", options={"movflags": "faststart"}) as video:
        stream = video.add_stream("libx264", FPS, options={"crf": "27"})
        stream.width, stream.height = 640, 360
        for step in ORDERS[name]:
            first = count
            with av.open(str(clips / f"{CLIPS[step]}_{take}.mp4")) as clip:
                for frame in clip.decode(video=0):
                    video.mux(stream.encode(av.VideoFrame.from_ndarray(frame.to_ndarray(), format="yuv420p")))
                    count += 1
            rows.append([first / FPS, count / FPS, step])
        video.mux(stream.encode())
    write_table(HERE / "labels" / f"{name}.csv", ["start_s", "end_s", "step"], rows)


if __name__ == "__main__":
    for take, name in enumerate(ORDERS):
        cut(Path(sys.argv[1]), take, name)
    sheet = [[f"videos/{name}.mp4", "recipe.txt", f"labels/{name}.csv"] for name in ORDERS]
    write_table(HERE / "sheet.csv", ["video", "recipe", "labels"], sheet)
