import subprocess
import sys

import av
import numpy as np
import pytest
from clips import cover_art, number_of, numbered_image, silence, write_clip
from hypothesis import given
from hypothesis import strategies as st

from stepalign.core.errors import VideoError
from stepalign.video.frames import read_frames, sample
from stepalign.video.probe import probe

STEADY = np.arange(100) / 25
UNEVEN = np.r_[np.arange(40) / 50, 2 + np.arange(30) / 10, 9 + np.arange(30) / 25]
X265 = {"x265-params": "keyint=20:open-gop=1:log-level=none:pools=1"}
KINDS = {
    "plain.mp4": {},
    "short_groups.mp4": {"options": {"g": "12"}},
    "open_groups.mp4": {"options": {"x264-params": "keyint=17:open-gop=1:b-adapt=0"}},
    "gradual_refresh.mkv": {"options": {"x264-params": "keyint=20:intra-refresh=1:bframes=0:scenecut=0"}},
    "uneven.mp4": {"times_s": UNEVEN},
    "uneven.mkv": {"times_s": UNEVEN, "options": {"g": "15"}},
    "late_start.mkv": {"times_s": STEADY + 7},
    "late_start.mp4": {"times_s": STEADY + 7},
    "late_start.ts": {"times_s": STEADY + 600, "options": {"g": "20"}},
    "odd_size.mkv": {"size": (161, 97), "pixels": "yuv444p"},
    "portrait.mp4": {"size": (96, 160)},
    "ten_bit.mp4": {"codec": "libx265", "pixels": "yuv420p10le", "options": X265},
    "grey.mkv": {"codec": "ffv1", "pixels": "gray"},
    "interlaced.mp4": {"options": {"flags": "+ildct+ilme"}},
    "interlaced.mpg": {"codec": "mpeg2video", "options": {"flags": "+ildct+ilme", "bf": "2"}},
    "motion_jpeg.avi": {"codec": "mjpeg", "pixels": "yuvj420p"},
    "reordered.avi": {},
    "web.webm": {"codec": "libvpx-vp9", "options": {"g": "30", "deadline": "realtime"}},
    "audio_first.mp4": {"prepare": silence},
    "single_frame.mp4": {"times_s": np.zeros(1)},
    "a b, {c} é%03d:x.mp4": {},
}


@pytest.mark.parametrize("name", KINDS)
def test_frames_come_with_their_true_times(tmp_path, name):
    times_s = KINDS[name].get("times_s", STEADY)
    times_s = times_s - times_s[0]
    path = write_clip(tmp_path / name, **KINDS[name])

    frames = list(read_frames(path))
    assert [number_of(frame.image) for frame in frames] == list(range(len(times_s)))
    assert [frame.time_s for frame in frames] == pytest.approx(times_s, abs=1e-3)
    assert frames[0].image.shape[1::-1] == KINDS[name].get("size", (160, 96))
    assert probe(path).duration_s == pytest.approx(times_s[-1] + 0.04, abs=0.041)

    for rate, threads in [(0.7, 1), (2, 2), (100, 1)]:
        sampled = list(read_frames(path, rate, threads=threads))
        assert len(sampled) == len(np.unique(np.floor(times_s * rate + 1e-6)))
        for time_s, image in sampled:
            assert np.array_equal(image, frames[np.abs(times_s - time_s).argmin()].image)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_frames_are_upright(tmp_path, degrees, mirrored):
    def store(stream, image):
        stream.set_display_rotation(degrees, hflip=mirrored)
        return np.rot90(image[:, ::-1] if mirrored else image, -degrees // 90)

    path = write_clip(tmp_path / "phone.mp4", STEADY[:6], store=store)
    assert (probe(path).width, probe(path).height) == (160, 96)
    for size in [(160, 96), (80, 64)]:
        assert np.abs(list(read_frames(path, size=size))[5].image - numbered_image(5, size).astype(int)).mean() < 8


def test_frames_hidden_by_an_edit_list_do_not_count(tmp_path):
    path = write_clip(tmp_path / "trimmed.mp4", STEADY - 1)
    for rate in (None, 2):
        first = next(read_frames(path, rate))
        assert (first.time_s, number_of(first.image)) == (0, 25)
    assert probe(path).duration_s == pytest.approx(3, abs=0.05)


def test_a_wrong_frame_count_in_the_header_is_ignored(tmp_path):
    path = write_clip(tmp_path / "clip.avi", codec="mjpeg", pixels="yuvj420p")
    data = bytearray(path.read_bytes())
    for at in (data.index(b"avih") + 24, data.index(b"strh") + 40):
        data[at : at + 4] = (5000).to_bytes(4, "little")
    path.write_bytes(data)
    assert probe(path).duration_s == pytest.approx(4)
    assert len(list(read_frames(path))) == 100


def test_cover_art_is_not_the_video(tmp_path):
    assert probe(write_clip(tmp_path / "film.mp4", prepare=cover_art)).width == 160


def sound_only(path, art=False):
    with av.open(str(path), "w") as container:
        for finish in [silence(container), *([cover_art(container)] if art else [])]:
            finish()


def cut_short(path, **opening):
    data = write_clip(path, options={"crf": "1"}, **opening).read_bytes()
    path.write_bytes(data[: len(data) * 2 // 3])


def joined(path):
    path.write_bytes(write_clip(path).read_bytes() * 2)


REFUSALS = {
    "missing.mp4": (lambda path: None, "no such video"),
    "empty.mp4": (lambda path: path.touch(), "empty"),
    "text.mp4": (lambda path: path.write_text("not a video\n" * 99), "not a video"),
    "notes.txt": (lambda path: path.write_text("not a video\n" * 999), "not a video"),
    "list.mp4": (lambda path: path.write_text("ffconcat version 1.0\nfile other.mp4\n"), "not a video"),
    "sound.mp4": (sound_only, "no video stream"),
    "album.mp4": (lambda path: sound_only(path, art=True), "no video stream"),
    "no_index.mp4": (cut_short, "cut short"),
    "cut_short.mp4": (lambda path: cut_short(path, container_options={"movflags": "faststart"}), "cut short"),
    "cut_short.mkv": (cut_short, "cut short"),
    "joined.ts": (joined, "jump backwards"),
    "wide.mkv": (lambda path: write_clip(path, [0], "ffv1", size=(8200, 16)), "limit of 8192"),
    "long.mkv": (lambda path: write_clip(path, [0, 90_000], "ffv1"), "limit of 24 hours"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_name_the_file_and_the_cause(tmp_path, name):
    make, cause = REFUSALS[name]
    write_clip(tmp_path / "other.mp4", STEADY[:2])
    make(tmp_path / name)
    with pytest.raises(VideoError, match=f"{name}: .*{cause}"):
        probe(tmp_path / name)


def test_a_long_damaged_stretch_is_refused(tmp_path):
    path = write_clip(tmp_path / "damaged.mp4", np.arange(300) / 25, "mjpeg", "yuvj420p")
    data = bytearray(path.read_bytes())
    data[len(data) // 4 : 3 * len(data) // 4] = bytes(3 * len(data) // 4 - len(data) // 4)
    path.write_bytes(data)
    with pytest.raises(VideoError, match="damaged: nothing can be decoded from"):
        list(read_frames(path, 2))


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_a_huge_frame_is_refused_under_a_memory_cap(tmp_path):
    path = tmp_path / "huge.y4m"
    path.write_bytes(b"YUV4MPEG2 W16000 H16000 F25:1 C444p16\nFRAME\n" + bytes(1000))
    code = (
        "import resource, sys; from stepalign.video.probe import probe;"
        "resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29)); probe(sys.argv[1])"
    )
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert "VideoError" in done.stderr
    assert "limit of 8192" in done.stderr


@given(st.lists(st.tuples(st.integers(0, 999), st.booleans()), min_size=1, unique_by=lambda f: f[0]), st.integers(1, 9))
def test_sampling_takes_one_frame_from_every_interval_that_has_any(frames, rate):
    ticks, is_key = map(np.array, zip(*frames, strict=True))
    cells = ticks * rate // 100
    chosen = sample(ticks / 100, is_key, rate)
    assert cells[chosen].tolist() == sorted(set(cells))
    assert set(cells[chosen][is_key[chosen]]) == set(cells[is_key])
