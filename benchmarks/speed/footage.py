"""Long videos made from the example's real footage.

The footage repeats, which helps neither side: nothing in stepalign looks for frames that it has seen before.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import av

from stepalign.core.files import atomic

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass(frozen=True)
class Camera:
    name: str
    codec: str
    size: tuple[int, int]
    fps: int
    options: dict[str, str]
    distinct_s: int
    """How much is encoded. The rest of a video is copies of it."""


# x264's usual structure (up to three B-frames, a key frame every ten seconds), near EGTEA's bit rate.
GLASSES = Camera("h264", "libx264", (1280, 960), 24, {"preset": "veryfast", "crf": "21", "sc_threshold": "0"}, 120)
# A key frame every second, no B-frames and 30 Mbit/s.
ACTION_CAMERA = Camera(
    "hevc",
    "libx265",
    (1920, 1080),
    60,
    {"preset": "ultrafast", "x265-params": "keyint=60:scenecut=0:bframes=0:open-gop=0:bitrate=30000:log-level=none"},
    10,
)


def real_frames() -> Iterator[av.VideoFrame]:
    for path in sorted((EXAMPLES / "videos").glob("*.mp4")):
        with av.open(str(path)) as video:
            yield from video.decode(video=0)


def encode(camera: Camera, path: Path) -> None:
    with atomic(path) as partial, av.open(str(partial), "w") as video:
        stream = video.add_stream(camera.codec, camera.fps, options=camera.options)
        stream.width, stream.height = camera.size
        for frame in islice(real_frames(), camera.distinct_s * camera.fps):
            scaled = frame.reformat(*camera.size).to_ndarray()
            video.mux(stream.encode(av.VideoFrame.from_ndarray(scaled, format="yuv420p")))
        video.mux(stream.encode())


def footage(camera: Camera, length_s: int, folder: Path) -> Path:
    """The length is best a multiple of the time between key frames."""
    source, path = folder / f"{camera.name}_source.mp4", folder / f"{camera.name}_{length_s}s.mp4"
    if not source.exists():
        encode(camera, source)
    if path.exists():
        return path
    with atomic(path) as partial, av.open(str(partial), "w") as video:
        stream = None
        for offset_s in range(0, length_s, camera.distinct_s):
            with av.open(str(source)) as piece:
                stream = stream or video.add_stream_from_template(piece.streams.video[0])
                count = min(camera.distinct_s, length_s - offset_s) * camera.fps
                for packet in islice(piece.demux(video=0), count):
                    shift = round(offset_s / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                    video.mux(packet)
    return path
