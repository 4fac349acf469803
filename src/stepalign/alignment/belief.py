"""What the decoder makes of one recording, before anything is decided."""

from dataclasses import dataclass

import numpy as np

from stepalign.evidence.table import Evidence


@dataclass(frozen=True)
class Belief:
    evidence: Evidence
    """With its scores as self-training left them."""
    posterior: np.ndarray
    """Segments by (background, step 1, step 2, ...)."""
