"""Small videos whose frames show their own number, as a row of black and white bars above a marked corner."""

from fractions import Fraction

import av
import numpy as np

BITS = 10


def numbered_image(number, size=(160, 96)):
    width, height = size
    bars = (number >> (np.arange(width) * BITS // width)) & 1
    image = np.zeros((height, width, 3), np.uint8)
    image[: height // 2] = 255 * bars[None, :, None]
    image[3 * height // 4 :, : width // 4] = 255
    return image


def number_of(image):
    height, width = image.shape[:2]
    return sum(int(image[height // 4, (2 * bit + 1) * width // (2 * BITS)].mean() > 128) << bit for bit in range(BITS))


def write_clip(
    path,
    times_s=None,
    codec="libx264",
    pixels="yuv420p",
    size=(160, 96),
    options=None,
    prepare=None,
    store=None,
    **opening,
):
    """`prepare(container)` adds streams before the video's. `store(stream, image)` gives the image as it is stored."""
    times_s = np.arange(100) / 25 if times_s is None else times_s
    with av.open(str(path), "w", **opening) as container:
        finish = prepare(container) if prepare else None
        stream = container.add_stream(codec, 25, options=options or {})
        tick = Fraction(1, 25 if path.suffix == ".avi" or codec == "mpeg2video" else 1000)
        stream.pix_fmt, stream.codec_context.time_base = pixels, tick
        for number, time_s in enumerate(times_s):
            image = numbered_image(number, size)
            image = np.ascontiguousarray(store(stream, image)) if store else image
            if not number:
                stream.height, stream.width = image.shape[:2]
            frame = av.VideoFrame.from_ndarray(image, format="rgb24")
            frame.pts, frame.time_base = round(time_s / tick), tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
        if finish:
            finish()
    return path


def silence(container):
    stream = container.add_stream("aac", 8000, layout="mono")

    def finish():
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), format="fltp", layout="mono")
        frame.sample_rate, frame.pts = 8000, 0
        container.mux([*stream.encode(frame), *stream.encode()])

    return finish


def cover_art(container):
    stream = container.add_stream("mjpeg", 1, width=32, height=32, pix_fmt="yuvj420p")
    stream.disposition = av.stream.Disposition.attached_pic
    return lambda: container.mux([*stream.encode(av.VideoFrame(32, 32, "yuvj420p")), *stream.encode()])
