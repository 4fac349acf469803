"""The paper's stores beside a plain loop, as whole processes, and the cost of the paper's pipeline run plainly.

python -m benchmarks.speed.stores VIDEO WORK CORES [SECONDS]

C3D has seeded random weights. Networks are trained and converted before the clock starts, as a user does once.
"""

import json
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import av
import numpy as np

from benchmarks.speed.timing import timed
from stepalign.core.store import open_store
from stepalign.features.catalogue import FEATURES, store_path
from stepalign.video.probe import probe

ROOT = Path(__file__).parents[2]
STORES = ("hands", "motion", "hand_appearance", "frame_appearance", "c3d", "crops")
STORES_S = 30
PAPER_S = 2


def cut(video: Path, length_s: float, path: Path) -> None:
    """The first seconds, encoded again so that they end on a whole frame."""
    with av.open(str(video)) as source, av.open(str(path), "w") as piece:
        original = source.streams.video[0]
        stream = piece.add_stream("libx264", original.average_rate, options={"preset": "veryfast", "crf": "21"})
        stream.width, stream.height = original.width, original.height
        for frame in islice(source.decode(original), round(length_s * original.average_rate)):
            piece.mux(stream.encode(av.VideoFrame.from_ndarray(frame.to_ndarray(format="yuv420p"), format="yuv420p")))
        piece.mux(stream.encode())


def python(arguments: list, folder: Path) -> str:
    done = subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def stores_of(name: str) -> list[str]:
    return [f"results/{store}/bench/{name}.h5" for store in STORES]


def workflow(name: str, work: Path, cores: int) -> list:
    options = ["--snakefile", ROOT / "Snakefile", "--directory", work, "--configfile", work / "config.yaml"]
    return ["-m", "snakemake", *options, "--cores", cores, "--quiet", "all", "--", *stores_of(name)]


def prepare(video: Path, work: Path, cores: int, length_s: float) -> None:
    for name, seconds in (("warm_up", 0.1), ("piece", length_s), ("short", PAPER_S)):
        cut(video, seconds, work / f"{name}.mp4")
    gaze = "".join(f"{tick / 30},0.5,0.5\n" for tick in range(int(30 * length_s)))
    (work / "gaze.csv").write_text(f"time_s,x,y\n{gaze}")
    shutil.copy(ROOT / "examples" / "recipe.txt", work)
    (work / "sheet.csv").write_text("video,recipe,gaze\nwarm_up.mp4,recipe.txt,\npiece.mp4,recipe.txt,gaze.csv\n")
    dataset = {"path": "sheet.csv", "hand_masks": str(ROOT / "examples" / "hands")}
    config = {"datasets": {"bench": dataset}, "models": {"c3d": "./c3d.pth"}, "runtime": {"device": "cpu"}}
    if is_trained := (work / "hands.safetensors").exists():
        config["hands"] = {"network": "hands.safetensors"}
    (work / "config.yaml").write_text(json.dumps(config))
    if not (work / "c3d.pth").exists():
        seed = "import sys, torch; from miniature.networks import c3d_tensors; torch.save(c3d_tensors(), sys.argv[1])"
        python(["-c", seed, work / "c3d.pth"], ROOT / "tests")
    python(workflow("warm_up", work, cores), work)
    if not is_trained:
        shutil.copy(work / "results/hand_network/bench.safetensors", work / "hands.safetensors")
    for store in stores_of("piece"):
        (work / store).unlink(missing_ok=True)


def agreement(work: Path) -> dict[str, float]:
    plain, figures = np.load(work / "plain.npz"), {}
    for name in ("hands", "frame", "c3d"):
        with open_store(work / store_path(name, "bench", "piece")) as store:
            theirs, ours = plain[name], store[FEATURES[name].array][: len(plain[name])].astype(np.float32)
        lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
        figures[f"{name}_cosine"] = float(np.mean((ours * theirs).sum(axis=1) / lengths))
    with open_store(work / "results/hands/bench/piece.h5") as store:
        masks = np.unpackbits(store["mask"][:], axis=-1).view(bool)
    figures["mask_iou"] = float((masks & plain["masks"]).sum() / (masks | plain["masks"]).sum())
    return figures | {"share_of_frames_with_hands": float(masks.any(axis=(1, 2)).mean())}


def measure(video: Path, work: Path, cores: int, length_s: float = STORES_S) -> dict[str, float]:
    """`video` must be in landscape and at least 400 pixels high. `work` may be kept, to skip training next time."""
    work = work.absolute() / "stores"
    work.mkdir(parents=True, exist_ok=True)
    prepare(video, work, cores, length_s)
    plain = Path(__file__).absolute().with_name("plain_stores.py")
    ours = timed(sys.executable, *workflow("piece", work, cores))
    baseline = timed(sys.executable, plain, "same", work / "piece.mp4", work, cores)
    figures = {
        "video_s": probe(work / "piece.mp4").duration_s,
        "stores_s": ours.wall_s,
        "stores_cpu_s": ours.cpu_s,
        "baseline_s": baseline.wall_s,
        "speedup": baseline.wall_s / ours.wall_s,
        "cpu_speedup": baseline.cpu_s / ours.cpu_s,
        "peak_gb": ours.peak_gb,
    }
    figures |= agreement(work)
    for name, store in zip(STORES, stores_of("piece"), strict=True):
        figures[f"{name}_mb_per_hour"] = (work / store).stat().st_size / 1e6 * 3600 / figures["video_s"]
    # Starting up is left out here, since it would count for far too much on so short a piece.
    loop_s = float(python([plain, "paper", "short.mp4", work, cores], work))
    figures["plain_s_per_video_s"] = loop_s / probe(work / "short.mp4").duration_s
    return {name: float(value) for name, value in figures.items()}


if __name__ == "__main__":
    video, work, cores, *length_s = sys.argv[1:]
    print(json.dumps(measure(Path(video), Path(work), int(cores), *map(float, length_s)), indent=2))
