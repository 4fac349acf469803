"""Every network on CUDA beside itself in fp32 torch on the CPU, and `embed_video` on both devices.

python -m benchmarks.speed.gpu [--precision P] [--cores N]

Weights are seeded and of full size, and nothing is downloaded. Fails if any output is not finite or agrees poorly.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import timm
import torch
from transformers import BertConfig, BertModel, SiglipConfig, SiglipModel
from transformers.utils import logging

from benchmarks.speed.footage import EXAMPLES, GLASSES, footage
from benchmarks.speed.timing import timed
from stepalign.config.stores import C3DSettings
from stepalign.core.store import open_store
from stepalign.features.appearance.extract import build_appearance
from stepalign.features.c3d.extract import build_c3d
from stepalign.features.hand_masks.extract import build_hand_network
from stepalign.features.hand_masks.network import HandNetwork
from stepalign.networks.encoders.images import build_image_encoder, build_pooling_head
from stepalign.networks.encoders.text import build_caption_encoder, build_sentence_encoder
from stepalign.networks.inference import Network, load_network
from stepalign.networks.model_file import save_model
from stepalign.networks.runtime import Runtime, quickest
from stepalign.networks.weights import Weights
from stepalign.paper.objects.network import ObjectNetwork, classify
from stepalign.video.frames import read_frames
from stepalign.video.probe import probe
from tests.miniature.networks import c3d_tensors

VIDEO = EXAMPLES / "videos" / "take1.mp4"
LEAST_COSINE = {"fp32": 0.999, "fp16": 0.99, "bf16": 0.9}
EMBED = """
import sys
from pathlib import Path
from stepalign.networks.runtime import Runtime
from stepalign.networks.weights import Weights
from stepalign.config.general import Embeddings
from stepalign.features.embeddings.extract import embed_video
embed_video(Path(sys.argv[1]), Embeddings(), Weights.local(sys.argv[2]), {runtime!r}, sys.argv[3])
"""

Row = tuple[str, float, float, float]
"""What ran, its agreement, and its times on CUDA and on the CPU."""


def pictures(count: int, size: tuple[int, int], rate: float = 4) -> np.ndarray:
    return np.stack([frame.image for frame in islice(read_frames(VIDEO, rate, size), count)])


def as_if_trained(network: torch.nn.Module, images: np.ndarray) -> torch.nn.Module:
    """A new ResNet has its residual branches switched off, and no statistics to normalise by."""
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.weight.data.clamp_(min=0.2)
            layer.momentum = None
    network.train()(torch.from_numpy(images))
    return network.eval()


def write_weights(work: Path) -> None:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    SiglipModel(SiglipConfig()).save_pretrained(work / "siglip")  # base, but for the token table, which no tower runs
    BertModel(BertConfig(hidden_size=384, num_hidden_layers=6, intermediate_size=1536)).save_pretrained(work / "minilm")
    timm.models.save_for_hf(timm.create_model("vgg16"), work / "vgg16", safe_serialization=True)
    torch.save(c3d_tensors(), work / "c3d")
    hands = as_if_trained(HandNetwork("resnet18"), pictures(16, (256, 192)))
    save_model(work / "hands", hands.state_dict(), {"architecture": "resnet18"})


def agreement(ours: np.ndarray, reference: np.ndarray) -> float:
    """The least cosine, NaN if a value is not finite. The mean goes first: seeded networks answer all inputs alike."""
    mean = reference.mean(axis=0, dtype=np.float64)
    ours, reference = ((side - mean).reshape(len(side), -1) for side in (ours, reference))
    return float(np.min((ours * reference).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(reference, axis=1)))


def ms_per_input(network: Network, batch: np.ndarray, repeats: int) -> float:
    times_s = []
    for _ in range(repeats):
        began = time.perf_counter()
        network(batch)
        times_s.append(time.perf_counter() - began)
    return 1000 * float(np.median(times_s)) / len(batch)


def compare(name: str, ours: Network, plain: Network, batch: np.ndarray) -> Row:
    outputs = np.concatenate([ours(batch[:1]), ours(batch)[1:]])  # a video's last batch can be of any size
    cosine = agreement(outputs, plain(batch))
    return f"{name}, {len(batch)}", cosine, ms_per_input(ours, batch, 20), ms_per_input(plain, batch, 3)


def on_arrays(module: torch.nn.Module) -> Network:
    return lambda batch: module.eval()(torch.from_numpy(batch)).numpy()


def networks(work: Path, runtime: Runtime) -> Iterator[Row]:
    """In the batches that the stages use on CUDA."""
    random, squares = np.random.default_rng(0), pictures(64, (224, 224))
    tokens = random.normal(0, 0.04, (32, 64, 768)).astype(np.float32)
    ids = np.where(np.arange(24) < random.integers(3, 25, (32, 1)), random.integers(1, 30_000, (32, 24)), -1)
    clips = pictures(256, (112, 112), 12).reshape(16, 16, 112, 112, 3)
    cases: list[tuple[str, Callable, str, np.ndarray]] = [
        ("SigLIP 2 base, images", build_image_encoder, "siglip", squares),
        ("SigLIP 2 base, pooling", build_pooling_head, "siglip", random.standard_normal((64, 196, 769), np.float32)),
        ("SigLIP 2 base, captions", build_caption_encoder, "siglip", tokens),
        ("MiniLM-L6 sentences", partial(build_sentence_encoder, first_token_pools=False), "minilm", ids),
        ("hands, ResNet-18", build_hand_network, "hands", pictures(128, (256, 192), 8)),
        ("VGG16", build_appearance, "vgg16", squares),
        ("C3D", partial(build_c3d, C3DSettings()), "c3d", clips),
    ]
    for name, build, file, batch in cases:
        weights = Weights.local(work / file)
        ours = load_network(build, weights, batch.shape, runtime, batch.dtype.type)
        yield compare(name, ours, on_arrays(build(weights)), batch)

    def log_chances(model: ObjectNetwork, runtime: Runtime) -> Network:
        return lambda batch: np.log(classify(model, [batch], runtime))

    plain, ours = as_if_trained(ObjectNetwork("resnet50", 50), squares), ObjectNetwork("resnet50", 50)
    ours.load_state_dict(plain.state_dict())
    sides = log_chances(ours.eval().to(runtime.device), runtime), log_chances(plain, Runtime())
    yield compare("objects, ResNet-50", *sides, pictures(256, (224, 224), 12))


def videos(work: Path, runtime: Runtime) -> Iterator[Row]:
    """Whole processes, as the workflow's jobs are. The CPU is timed at its quickest, and compared in fp32."""

    def embed(video: Path, runtime: Runtime) -> tuple[float, np.ndarray]:
        cost = timed(sys.executable, "-c", EMBED.format(runtime=runtime), video, work / "siglip", work / "store.h5")
        with open_store(work / "store.h5") as store:
            return cost.wall_s, store["embedding"][:].astype(np.float32)

    cpu = quickest("cpu", threads=runtime.threads)
    for each in (runtime, cpu):
        embed(VIDEO, each)  # converts the network, and fills the caches
    for video in (VIDEO, footage(GLASSES, 600, work)):
        (cuda_s, ours), (cpu_s, _) = embed(video, runtime), embed(video, cpu)
        cosine, info = agreement(ours, embed(video, Runtime(threads=runtime.threads))[1]), probe(video)
        yield f"{info.duration_s:.0f} s of {info.width}x{info.height}, CPU in {cpu}", cosine, cuda_s, cpu_s


def table(subject: str, unit: str, rows: Iterator[Row], least: float) -> list[str]:
    """Prints the rows, and returns the names of those that fail."""
    print(f"\n| {subject} | least cosine | CUDA, {unit} | CPU, {unit} | ratio |\n|---|---|---|---|---|")
    failed = []
    for name, cosine, cuda, cpu in rows:
        print(f"| {name} | {cosine:.5f} | {cuda:.3g} | {cpu:.3g} | {cpu / cuda:.3g} |", flush=True)
        if not cosine >= least:  # NaN fails too
            failed.append(name)
    return failed


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--precision", choices=["auto", *LEAST_COSINE], default="auto")
    parser.add_argument("--cores", type=int, default=torch.get_num_threads())
    options = parser.parse_args()
    if not torch.cuda.is_available():
        raise SystemExit("this benchmark needs an NVIDIA GPU, and torch sees none here")
    runtime = quickest("cuda", options.precision, options.cores)
    torch.set_num_threads(options.cores)
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()} in {runtime}, {options.cores} CPU cores, torch {torch.__version__}")
    with tempfile.TemporaryDirectory() as scratch:
        work, least = Path(scratch), LEAST_COSINE[runtime.precision]
        os.environ["STEPALIGN_CACHE"] = str(work / "cache")
        write_weights(work)
        failed = table("network, batch", "ms an input", networks(work, runtime), least)
        failed += table("`embed_video`", "s", videos(work, runtime), least)
    if failed:
        raise SystemExit(f"not finite, or a cosine under {least}: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
