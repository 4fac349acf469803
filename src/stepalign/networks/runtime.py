"""Where networks run, and in what precision."""

import shutil
import sys
from dataclasses import dataclass
from types import ModuleType

import numpy as np

CODE_VERSION = "runtime 1"

OPENCV_VNNI = 23
"""CV_CPU_AVX_512VNNI, for which OpenCV's Python module has no name."""


@dataclass(frozen=True)
class Runtime:
    device: str = "cpu"
    precision: str = "fp32"
    """fp32, bf16 or fp16."""
    threads: int = 1
    quantised: bool = False
    """Whether linear layers run in int8."""

    def __str__(self) -> str:
        return f"int8+{self.precision}" if self.quantised else self.precision


def openvino() -> ModuleType:
    """The only way in to OpenVINO, which reports every import to its maker unless its telemetry cannot be imported."""
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    return openvino


def simd_extensions() -> list[str]:
    """By numpy's names for groups of them."""
    return np.show_config("dicts")["SIMD Extensions"].get("found", [])


def has_vnni() -> bool:
    """numpy's groups do not single it out."""
    import cv2

    return cv2.checkHardwareSupport(OPENCV_VNNI)


def has_cuda() -> bool:
    if not shutil.which("nvidia-smi"):
        return False
    import torch

    return torch.cuda.is_available()


def quickest(device: str = "auto", precision: str = "auto", threads: int = 1) -> Runtime:
    """Fill in each `auto` from what this machine has in hardware."""
    if device == "auto":
        device = "cuda" if has_cuda() else "cpu"
    if precision not in ("auto", "int8"):
        return Runtime(device, precision, threads)
    if device == "cuda":
        return Runtime(device, "fp16", threads)
    able = openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    # Without VNNI, sums of int8 products saturate at 16 bits, and results are wrong.
    quantised = precision == "int8" or has_vnni()
    return Runtime(device, "bf16" if "BF16" in able else "fp32", threads, quantised)
