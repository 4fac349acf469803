"""A proposal network on real sequences: EGTEA's gaze against its action labels, beside guesses that see nothing.

Five folds by video. It needs no footage. Each recording is cut where its gaze ends.
"""

import argparse
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter1d
from sklearn.metrics import balanced_accuracy_score

from stepalign.config.datasets import Dataset
from stepalign.config.general import Folds
from stepalign.config.paper_networks import Bilstm, Daps
from stepalign.core.spans import Span, owners
from stepalign.inputs.dataset import list_recordings
from stepalign.inputs.folds import assign_folds
from stepalign.inputs.layouts.egtea import FPS
from stepalign.inputs.load import actions_of, gaze_of
from stepalign.inputs.recording import Recording
from stepalign.networks.training import fit
from stepalign.paper.proposals import bilstm, daps
from stepalign.paper.proposals.scores import score_proposals
from stepalign.paper.proposals.segments import action_runs, likely_runs
from stepalign.paper.scaling import mean_and_spread


@dataclass(frozen=True)
class Sequence:
    times_s: np.ndarray
    duration_s: float
    features: np.ndarray
    actions: list[Span]

    def read(self, start: int, stop: int) -> np.ndarray:
        return self.features[start:stop]

    def is_action(self, spans: list[Span]) -> np.ndarray:
        return owners(spans, self.times_s) >= 0


def gaze_sequence(recording: Recording) -> Sequence:
    """Per frame: whether gaze is lost, its place, its movement, its speed, and its scatter over 0.5 s and 2 s."""
    gaze = gaze_of(recording)
    times_s = np.arange(0, gaze.time_s[-1], 1 / FPS)
    xy = gaze.at(times_s)
    lost = np.isnan(xy[:, 0])
    xy = np.column_stack([np.interp(times_s, times_s[~lost], axis[~lost]) for axis in xy.T])
    xy -= np.median(xy, axis=0)
    movement = np.gradient(xy, axis=0)
    scatter = [
        (uniform_filter1d(xy**2, frames, axis=0) - uniform_filter1d(xy, frames, axis=0) ** 2).sum(1).clip(0) ** 0.5
        for frames in (FPS // 2, 2 * FPS)
    ]
    sizes = np.log(1e-3 + np.column_stack([np.hypot(*movement.T), *scatter]))
    end_s = len(times_s) / FPS
    actions = [replace(span, end_s=min(span.end_s, end_s)) for span in actions_of(recording) if span.start_s < end_s]
    return Sequence(times_s, end_s, np.column_stack([lost, xy, movement, sizes]).astype(np.float32), actions)


Fold = dict[str, Sequence]


def truth(videos: Fold) -> dict[str, list[Span]]:
    return {name: video.actions for name, video in videos.items()}


def runs_of(probability: np.ndarray, video: Sequence) -> list[Span]:
    return likely_runs(probability, video.times_s, video.duration_s, Bilstm().min_frames)


def constant(training: Fold, testing: Fold, *_) -> dict[str, list[Span]]:
    share = np.concatenate([video.is_action(video.actions) for video in training.values()]).mean()
    return {name: runs_of(np.full(len(video.times_s), share), video) for name, video in testing.items()}


def evenly_spaced(training: Fold, testing: Fold, *_) -> dict[str, list[Span]]:
    """Segments and gaps of the training videos' median lengths: what the IoU measures give for seeing nothing."""
    runs = [action_runs(video.actions) for video in training.values()]
    length_s = np.median([run.duration_s for some in runs for run in some])
    gap_s = np.median([b.start_s - a.end_s for some in runs for a, b in pairwise(some)])
    return {name: runs_of(video.times_s % (length_s + gap_s) < length_s, video) for name, video in testing.items()}


def by_bilstm(training: Fold, testing: Fold, changes: str, where: dict) -> dict[str, list[Span]]:
    settings = Bilstm.model_validate_json(changes)
    task = bilstm.bilstm_task(list(training.values()), list(truth(training).values()), settings)
    model, _ = fit(task, epochs=settings.epochs, seed=settings.seed, **where)
    return {name: bilstm.propose(model, video, settings) for name, video in testing.items()}


def by_daps(training: Fold, testing: Fold, changes: str, where: dict) -> dict[str, list[Span]]:
    """Means over 16 frames, taken every 8 and standardised, stand in for C3D after PCA."""
    settings = Daps.model_validate_json(changes)
    mean, spread = mean_and_spread(video.features for video in training.values())
    clips = {
        name: daps.Clips.centred_on(
            (uniform_filter1d(video.features, 16, axis=0)[::8] - mean) / spread, video.times_s[::8], video.duration_s
        )
        for name, video in (training | testing).items()
    }
    task = daps.daps_task([clips[name] for name in training], list(truth(training).values()), settings)
    model, _ = fit(task, epochs=settings.epochs, seed=settings.seed, **where)
    proposed = {name: daps.propose(model, video, settings) for name, video in clips.items()}
    threshold = daps.fit_threshold(truth(training), proposed)
    return {name: daps.confident(proposed[name], threshold) for name in testing}


def main() -> None:
    networks = {"bilstm": by_bilstm, "daps": by_daps}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("egtea", type=Path)
    parser.add_argument("network", choices=networks)
    parser.add_argument("--settings", default="{}", help="changes to the network's section of the config, as JSON")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    where = {"device": arguments.device, "threads": arguments.threads}
    recordings = list_recordings(Dataset(layout="egtea", path=arguments.egtea))
    videos = {recording.id: gaze_sequence(recording) for recording in recordings if recording.gaze}
    fold_of = assign_folds([recording for recording in recordings if recording.gaze], Folds())
    true = np.concatenate([video.is_action(video.actions) for video in videos.values()])
    print(f"{len(videos)} videos, {len(true):,} frames, {true.mean():.1%} of them action")

    for method in (constant, evenly_spaced, networks[arguments.network]):
        proposed = {}
        for fold in sorted(set(fold_of.values())):
            training = {name: video for name, video in videos.items() if fold_of[name] != fold}
            testing = {name: video for name, video in videos.items() if fold_of[name] == fold}
            proposed |= method(training, testing, arguments.settings, where)
        guess = np.concatenate([video.is_action(proposed[name]) for name, video in videos.items()])
        accuracy, balanced = np.mean(guess == true), balanced_accuracy_score(true, guess)
        print(f"{method.__name__}: accuracy {accuracy:.3f}, balanced {balanced:.3f}")
        for row in score_proposals(truth(videos), proposed):
            print("  IoU {iou}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}".format(**row))


if __name__ == "__main__":
    main()
