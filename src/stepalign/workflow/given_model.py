"""Readying a model from `stepalign train` for a run on other recordings."""

import sys
from pathlib import Path

from stepalign.config.root import Config
from stepalign.core.files import write_bytes
from stepalign.core.fingerprint import fingerprint
from stepalign.evidence.trained.model import Model
from stepalign.evidence.trained.predict import head_for
from stepalign.networks.weights import fetch
from stepalign.workflow import paths
from stepalign.workflow.project import Project


def prepare_model(settings: Config, steps: list[str], dataset: str, folder: Path) -> Config:
    """Say what the model cannot do for these recordings, and set it up with the hand network that it carries."""
    path = settings.trained.model
    assert path
    model, recordings = Model.read(path), Project(settings, folder).datasets.listed(dataset).values()
    videos = [each for each in recordings if not each.segments]
    if videos and model.frames:
        model.frames.check_embeddings(fetch(settings.models.embeddings), path)
    if heads := model.frames if videos else model.segments:
        _, known = head_for(steps, heads.recipes) or (None, {})
        if new := [str(index + 1) for index in range(len(steps)) if index not in known]:
            which = f"step {', '.join(new)}" if known else "this recipe's steps"
            print(f"{path.name} has no examples of {which}, so the text has to do.", file=sys.stderr)
    if model.frames and "gaze" in model.frames.encoder.features and not all(each.gaze for each in videos):
        print(f"{path.name} was trained with gaze. Videos that have none are aligned without it.", file=sys.stderr)
    if model.hand_network is None:
        return settings
    network = folder.absolute() / paths.REQUEST / f"hands-{fingerprint(path)}.safetensors"
    if not network.exists():
        write_bytes(network, model.hand_network.tobytes())
    return settings.model_copy(update={"hands": settings.hands.model_copy(update={"network": network})})
