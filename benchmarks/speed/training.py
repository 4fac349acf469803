"""The share of an epoch that each of the paper's networks spends waiting for data, at its full size.

The stores are in the real formats and fresh in the page cache. Features are random, and the crops are cut from the
example's footage. The object network is a ResNet-50, which leaves less time for loading than the default ResNet-101.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from stepalign.common.extraction import Extraction
from stepalign.common.runtime import Runtime, quickest
from stepalign.common.spans import Span
from stepalign.common.store import write_store
from stepalign.common.weights import fetch
from stepalign.config.nets import Bilstm, Daps, Objects
from stepalign.config.stores import CropSettings
from stepalign.crops.extract import extract_crops
from stepalign.crops.store import CropReader
from stepalign.datasets.gaze import NO_GAZE
from stepalign.features.catalogue import PLACES
from stepalign.features.join import FeatureReader
from stepalign.objects.train import Examples, object_task
from stepalign.proposals.bilstm import bilstm_task
from stepalign.proposals.daps import Clips, daps_task
from stepalign.training.loop import Task, fit

EXAMPLES = Path(__file__).parents[2] / "examples"
FPS, FRAMES, CROPS = 24, 12_000, 192
ACTIONS = [Span(start_s, start_s + 1 + start_s % 4) for start_s in range(0, 3600, 7)]


def bilstm(work: Path, runtime: Runtime) -> Task[Any]:
    rng, times_s = np.random.default_rng(0), np.arange(FRAMES) / FPS
    layouts = {"c3d": (4096, 8, np.float16), "hands": (4096, 1, np.float16), "motion": (9, 1, np.float32)}
    for name, (width, stride, kind) in layouts.items():
        with write_store(work / f"{name}.h5", {}, compression="lzf") as store:
            rows = rng.standard_normal((FRAMES // stride, width), np.float32).clip(0)
            store.append(times_s[::stride], **{PLACES[name].array: rows.astype(kind)})
            store.attrs["duration_s"] = FRAMES / FPS
    return bilstm_task([FeatureReader({name: work / f"{name}.h5" for name in layouts})], [ACTIONS], Bilstm())


def daps(work: Path, runtime: Runtime) -> Task[Any]:
    centres_s = np.arange(0, 3600, 8 / FPS)
    features = np.random.default_rng(0).standard_normal((len(centres_s), Daps().components), np.float32)
    return daps_task([Clips.centred_on(features, centres_s, 3600)] * 2, [ACTIONS] * 2, Daps())


def objects(work: Path, runtime: Runtime) -> Task[Any]:
    extract_crops(Extraction(min(EXAMPLES.rglob("*.mp4")), work / "crops.h5"), NO_GAZE, CropSettings())
    crops = CropReader(work / "crops.h5")
    rows = np.resize(crops.training_frames_in(0, np.inf), CROPS * (20 if runtime.device == "cuda" else 1))
    examples = [Examples(crops, rows, np.resize(["pan", "bowl"], len(rows)))]
    return object_task(examples, fetch("timm/resnet50.a1_in1k").path, Objects(), runtime)[0]


def measure(work: Path, cores: int) -> dict[str, float]:
    runtime, figures = quickest(threads=cores), {}
    for prepare in (bilstm, daps, objects):
        _, history = fit(
            prepare(work, runtime),
            epochs=2 if runtime.device == "cuda" else 1,  # a GPU's first epoch goes on starting up
            seed=0,
            device=runtime.device,
            threads=cores,
            bfloat16=prepare is objects and runtime.precision != "fp32",
        )
        figures[f"{prepare.__name__}_s_per_batch"] = history[-1].seconds / history[-1].batches
        figures[f"{prepare.__name__}_loading_share"] = history[-1].waiting_s / history[-1].seconds
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 2), indent=1))
