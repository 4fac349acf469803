"""Where the decoder's self-training comes in `trained`: for tables before the model, and for videos after it.

Only videos that share a model may train each other. Any others would carry one fold's labels over to another's.
"""

from collections.abc import Mapping
from dataclasses import replace

from stepalign.alignment.belief import Belief
from stepalign.alignment.decode import beliefs
from stepalign.config.alignment import Alignment
from stepalign.evidence.table import FRAMES, Evidence


def starting_points(zero_shot: Mapping[str, Evidence], settings: Alignment) -> dict[str, Belief]:
    """What a model corrects. A video's is its text alone, since self-training would hide how good that is."""
    videos = {name: each for name, each in zero_shot.items() if each.source == FRAMES}
    tables = self_trained({name: each for name, each in zero_shot.items() if name not in videos}, settings)
    return beliefs(videos | tables, False, settings.order)


def self_trained(by_recording: Mapping[str, Evidence], settings: Alignment) -> dict[str, Evidence]:
    """Without features, so that the scores are final."""
    found = beliefs(by_recording, settings.adapt, settings.order)
    return {name: replace(belief.evidence, features=None) for name, belief in found.items()}
