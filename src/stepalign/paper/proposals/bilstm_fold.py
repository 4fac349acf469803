"""One fold of the BiLSTM: train it, then propose segments in all of the fold's videos."""

from collections.abc import Mapping
from pathlib import Path

from stepalign.config.paper_networks import Bilstm
from stepalign.core.spans import Span
from stepalign.networks.model_file import save_model
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import describe_training, fit
from stepalign.paper.proposals.bilstm import Features, bilstm_task, propose
from stepalign.paper.proposals.segments_file import write_proposals
from stepalign.paper.training_videos import with_actions


def run_bilstm(
    videos: Mapping[str, Features],
    training: Mapping[str, list[Span]],
    settings: Bilstm,
    runtime: Runtime,
    checkpoint: Path | None,
    model_path: Path | str,
    segments_path: Path | str,
) -> None:
    actions = with_actions(training)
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
    save_model(model_path, model.state_dict(), about)
    write_proposals(segments_path, {name: propose(model, video, settings) for name, video in videos.items()})
