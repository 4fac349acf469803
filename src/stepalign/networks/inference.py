"""Batched inference for any network defined in torch: OpenVINO on a CPU, torch itself on CUDA."""

import inspect
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from stepalign.core.code_digest import code_digest
from stepalign.core.errors import InputError
from stepalign.core.files import atomic, build_once, cache_dir, write_bytes
from stepalign.core.fingerprint import digest
from stepalign.networks.runtime import Runtime, openvino, simd_extensions
from stepalign.networks.weights import Weights

if TYPE_CHECKING:
    from torch import nn

CODE_VERSION = "inference 1"
OPENVINO_TYPES = {"fp32": "f32", "bf16": "bf16", "fp16": "f16"}

Build = Callable[[Weights], "nn.Module"]
Network = Callable[[np.ndarray], np.ndarray]


def load_network(
    build: Build,
    weights: Weights,
    example_shape: tuple[int, ...],
    runtime: Runtime,
    dtype: type = np.uint8,
    free_axes: tuple[int, ...] = (0,),
) -> Network:
    """A function from a batch to a float32 batch.

    `build` is a module-level function, or a partial of one with plain arguments. `example_shape` includes the batch
    axis; only the free axes may differ from it. On a CPU, `build` is called once for all projects, and later jobs
    import no torch.
    """
    if runtime.device == "cuda":
        return on_cuda(build(weights), runtime)
    shape = [-1 if axis in free_axes else size for axis, size in enumerate(example_shape)]
    function, arguments = (build.func, [build.args, build.keywords]) if isinstance(build, partial) else (build, [])
    definition = [function.__name__, repr(arguments), code_digest(Path(inspect.getfile(function)))]
    quantiser = runtime.quantised and code_digest(Path(__file__).with_name("quantise.py"))
    key = digest([CODE_VERSION, *definition, weights.identity, shape, quantiser, openvino().__version__])
    converted = build_once(
        cache_dir() / "networks" / key / "network.xml",
        lambda path: convert(build(weights), np.ones(example_shape, dtype), shape, runtime.quantised, path),
    )
    return on_cpu(converted, runtime)


def convert(module: "nn.Module", example: np.ndarray, shape: list[int], quantised: bool, path: Path) -> None:
    import torch

    from stepalign.networks.quantise import quantise

    ov = openvino()
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # tracing warns of every Python condition
        module = quantise(module.eval()) if quantised else module.eval()
        model = ov.convert_model(module, example_input=torch.from_numpy(example), input=[ov.PartialShape(shape)])
    with atomic(path) as graph:
        ov.save_model(model, graph, compress_to_fp16=False)
        graph.with_suffix(".bin").replace(path.with_suffix(".bin"))


def compile_for_cpu(converted: Path, runtime: Runtime) -> Any:
    """Compiling takes longer than embedding a short clip, so its result is kept for each kind of processor."""
    ov = openvino()
    core = ov.Core()
    options = {
        "INFERENCE_PRECISION_HINT": OPENVINO_TYPES[runtime.precision],
        "NUM_STREAMS": runtime.threads,
        "INFERENCE_NUM_THREADS": runtime.threads,
        "ENABLE_CPU_PINNING": False,  # jobs side by side would all take the first core
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
    }
    processor = [core.get_property("CPU", name) for name in ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")]
    kept = build_once(
        converted.with_name(f"{runtime.precision}-{digest([processor, simd_extensions()])}.blob"),
        lambda path: write_bytes(path, core.compile_model(converted, "CPU", options).export_model().getbuffer()),
    )
    return core.import_model(ov.tensor_from_file(kept), "CPU", options)


def on_cpu(converted: Path, runtime: Runtime) -> Network:
    """Each thread takes its own part of a batch, so none waits for another, and their number changes no result."""
    compiled = compile_for_cpu(converted, runtime)
    requests = [compiled.create_infer_request() for _ in range(runtime.threads)]

    def run(batch: np.ndarray) -> np.ndarray:
        busy = requests[: len(batch)]
        for request, part in zip(busy, np.array_split(np.ascontiguousarray(batch), len(busy)), strict=True):
            request.start_async([part])
        for request in busy:
            request.wait()
        return np.concatenate([request.get_output_tensor().data for request in busy], dtype=np.float32)

    return run


def on_cuda(module: "nn.Module", runtime: Runtime) -> Network:
    import torch

    if not torch.cuda.is_available():
        raise InputError(
            "this project runs on CUDA, but torch sees no GPU here; set `runtime.device: cpu` in the config"
        )
    module = module.eval().cuda()
    half: Any = torch.bfloat16 if runtime.precision == "bf16" else torch.float16

    def run(batch: np.ndarray) -> np.ndarray:
        with torch.inference_mode(), torch.autocast("cuda", half, enabled=runtime.precision != "fp32"):
            return module(torch.from_numpy(np.ascontiguousarray(batch)).cuda()).float().cpu().numpy()

    return run
