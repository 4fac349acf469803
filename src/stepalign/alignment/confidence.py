"""From the probability of the chain, which is too sure, to the share of a span that is expected to be right."""

import math
from dataclasses import dataclass

from stepalign.evidence.table import ACTIONS, FRAMES

CERTAINTY = 0.999


@dataclass(frozen=True)
class Calibration:
    slope: float = 1
    intercept: float = 0

    def confidence(self, probability: float) -> float:
        probability = min(probability, CERTAINTY)
        return 1 / (1 + math.exp(-self.slope * math.log(probability / (1 - probability)) - self.intercept))


CALIBRATIONS = {FRAMES: Calibration(0.47, -0.76), ACTIONS: Calibration(0.37, -0.37), "": Calibration()}
"""benchmarks/accuracy/calibration.py fits them."""
