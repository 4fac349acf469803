"""What is assumed of numpy, OpenCV and OpenVINO in choosing how networks run."""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from stepalign.networks.runtime import OPENCV_VNNI, has_vnni, simd_extensions


def test_processor_features_are_those_that_linux_reports():
    if "sse2" not in (flags := Path("/proc/cpuinfo").read_text().split() if sys.platform == "linux" else []):
        pytest.skip("needs Linux on x86")
    assert cv2.getHardwareFeatureName(OPENCV_VNNI) == "AVX512VNNI"
    assert has_vnni() == ("avx512_vnni" in flags)
    assert ("AVX512_SPR" in simd_extensions()) == ("avx512_fp16" in flags)
    assert "AVX512_SPR" in str(np.show_config("dicts")["SIMD Extensions"])


def test_openvino_gets_no_telemetry_to_send_with():
    code = "import sys; from stepalign.networks.runtime import openvino; openvino().convert_model; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "openvino.tools.ovc" in modules
    assert [name for name in modules if name.startswith("openvino_telemetry.")] == []
