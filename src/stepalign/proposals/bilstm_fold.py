"""One fold of the BiLSTM: train it, then propose segments in all of the fold's videos."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from stepalign.common.runtime import Runtime
from stepalign.config.nets import Bilstm
from stepalign.datasets.recording import Recording
from stepalign.proposals.bilstm import Features, bilstm_task, propose
from stepalign.proposals.table import write_proposals
from stepalign.training.fold import training_actions
from stepalign.training.loop import describe_training, fit
from stepalign.training.model_file import save_model


def run_bilstm(
    videos: Mapping[str, Features],
    training: Iterable[Recording],
    settings: Bilstm,
    runtime: Runtime,
    checkpoint: Path | None,
    model_path: Path | str,
    segments_path: Path | str,
) -> None:
    actions = training_actions(training)
    task = bilstm_task([videos[name] for name in actions], list(actions.values()), settings)
    model, history = fit(
        task,
        epochs=settings.epochs,
        seed=settings.seed,
        checkpoint=checkpoint,
        device=runtime.device,
        threads=runtime.threads,
    )
    about = describe_training(settings.model_dump(), actions, history)
    save_model(Path(model_path), model.state_dict(), about)
    write_proposals(segments_path, {name: propose(model, video, settings) for name, video in videos.items()})
