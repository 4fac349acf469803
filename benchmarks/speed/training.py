"""The share of an epoch that each of the paper's networks spends waiting for data, at its full size.

The stores are in the real formats and fresh in the page cache. Crops and trajectories come from the example's footage,
and other features are random. The object network is a ResNet-50, which leaves less time for loading than ResNet-101.
"""

import json
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from stepalign.config.paper_networks import Bilstm, Daps, Objects
from stepalign.config.stores import CodebookSettings, CropSettings, TrajectorySettings
from stepalign.core.spans import Span
from stepalign.core.store import write_store
from stepalign.features.catalogue import FEATURES
from stepalign.features.crops.extract import extract_crops
from stepalign.features.crops.store import CropReader
from stepalign.features.extraction import Extraction
from stepalign.features.join import FeatureReader
from stepalign.features.trajectories.extract import extract_trajectories
from stepalign.features.trajectories.fit import fit_codebook
from stepalign.inputs.gaze.track import NO_GAZE
from stepalign.networks.runtime import Runtime, quickest
from stepalign.networks.training import Batch, Task, fit
from stepalign.networks.weights import fetch
from stepalign.paper.objects.train import Examples, object_task
from stepalign.paper.proposals.bilstm import bilstm_task
from stepalign.paper.proposals.daps import Clips, daps_task

FOOTAGE = min((Path(__file__).parents[2] / "examples").rglob("*.mp4"))
FPS, FRAMES, CROPS = 24, 12_000, 192
ACTIONS = [Span(start_s, start_s + 1 + start_s % 4) for start_s in range(0, 3600, 7)]


def bilstm(work: Path, runtime: Runtime) -> Task[Any]:
    rng, times_s = np.random.default_rng(0), np.arange(FRAMES) / FPS
    layouts = {"c3d": (4096, 8, np.float16), "hands": (4096, 1, np.float16), "motion": (9, 1, np.float32)}
    for name, (width, stride, kind) in layouts.items():
        with write_store(work / f"{name}.h5", {}) as store:
            rows = rng.standard_normal((FRAMES // stride, width), np.float32).clip(0)
            store.append(times_s[::stride], **{FEATURES[name].array: rows.astype(kind)})
            store.attrs["duration_s"] = FRAMES / FPS
    return bilstm_task([FeatureReader({name: work / f"{name}.h5" for name in layouts})], [ACTIONS], Bilstm())


def bilstm_idt(work: Path, runtime: Runtime) -> Task[Any]:
    """Fisher vectors are encoded while loading."""
    extract_trajectories(Extraction(FOOTAGE, work / "idt.h5"), TrajectorySettings())
    fit_codebook([work / "idt.h5"], CodebookSettings(words=2, samples=2000)).write(work / "codebook.safetensors")
    video = FeatureReader({"idt_fisher": work / "idt.h5"}, work / "codebook.safetensors")
    copies = -(-4000 // len(video))
    return bilstm_task([video] * copies, [ACTIONS] * copies, Bilstm())


def daps(work: Path, runtime: Runtime) -> Task[Any]:
    centres_s = np.arange(0, 3600, 8 / FPS)
    features = np.random.default_rng(0).standard_normal((len(centres_s), Daps().components), np.float32)
    return daps_task([Clips.centred_on(features, centres_s, 3600)] * 2, [ACTIONS] * 2, Daps())


def objects(work: Path, runtime: Runtime) -> Task[Any]:
    extract_crops(Extraction(FOOTAGE, work / "crops.h5"), NO_GAZE, CropSettings())
    crops = CropReader(work / "crops.h5")
    rows = np.resize(crops.training_frames_in(0, np.inf), CROPS * (20 if runtime.device == "cuda" else 1))
    examples = [Examples(crops, rows, np.resize(["pan", "bowl"], len(rows)))]
    return object_task(examples, fetch("timm/resnet50.a1_in1k").path, Objects(), runtime)[0]


def time_an_epoch(task: Task[Any], runtime: Runtime, bfloat16: bool) -> dict[str, float]:
    """On a CPU the loading threads take time from the network even when it never waits, so that is counted too."""
    loading_s = []

    def load(item: Any, rng: np.random.Generator) -> Batch:
        start = time.thread_time()
        batch = task.load(item, rng)
        loading_s.append(time.thread_time() - start)
        return batch

    epochs = 2 if runtime.device == "cuda" else 1  # a GPU's first epoch goes on starting up
    timed = replace(task, load=load)
    *_, epoch = fit(timed, epochs=epochs, seed=0, device=runtime.device, threads=runtime.threads, bfloat16=bfloat16)[1]
    return {
        "s_per_batch": epoch.seconds / epoch.batches,
        "waiting_share": epoch.waiting_s / epoch.seconds,
        "loading_share_of_cores": sum(loading_s[-epoch.batches :]) / (epoch.seconds * runtime.threads),
    }


def measure(work: Path, cores: int) -> dict[str, float]:
    runtime, figures = quickest(threads=cores), {}
    for prepare in (bilstm, bilstm_idt, daps, objects):
        bfloat16 = prepare is objects and runtime.precision != "fp32"
        for name, value in time_an_epoch(prepare(work, runtime), runtime, bfloat16).items():
            figures[f"{prepare.__name__}_{name}"] = value
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 2), indent=1))
