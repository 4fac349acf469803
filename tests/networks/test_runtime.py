"""What is assumed of numpy and OpenCV in choosing how networks run."""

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
