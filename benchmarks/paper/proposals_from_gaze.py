"""The BiLSTM on real sequences: EGTEA's gaze against its action labels, five folds by video, beside constant guesses.

It needs no video. Each recording is cut where its gaze ends.
"""

import argparse
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter1d
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import KFold

from stepalign.common.runtime import Runtime
from stepalign.common.spans import Span, owners
from stepalign.config.datasets import Dataset
from stepalign.config.nets import Bilstm
from stepalign.datasets.catalog import list_recordings
from stepalign.datasets.egtea import FPS
from stepalign.datasets.load import actions_of, gaze_of
from stepalign.datasets.recording import Recording
from stepalign.proposals.bilstm import action_probability, bilstm_task
from stepalign.proposals.scores import score_proposals
from stepalign.proposals.segments import action_runs, likely_runs
from stepalign.training.loop import fit


@dataclass(frozen=True)
class Sequence:
    times_s: np.ndarray
    duration_s: float
    features: np.ndarray
    actions: list[Span]

    def read(self, start: int, stop: int) -> np.ndarray:
        return self.features[start:stop]

    @property
    def is_action(self) -> np.ndarray:
        return owners(self.actions, self.times_s) >= 0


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


def evenly_spaced(training: list[Sequence], video: Sequence) -> np.ndarray:
    """Segments and gaps of the training videos' median lengths: what the IoU measures give for seeing nothing."""
    runs = [action_runs(other.actions) for other in training]
    length_s = np.median([run.duration_s for some in runs for run in some])
    gap_s = np.median([b.start_s - a.end_s for some in runs for a, b in pairwise(some)])
    return (video.times_s % (length_s + gap_s) < length_s).astype(float)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("egtea", type=Path)
    parser.add_argument("--bilstm", default="{}", help="settings as JSON; the paper's by default")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    settings = Bilstm.model_validate_json(arguments.bilstm)
    runtime = Runtime(arguments.device, threads=arguments.threads)
    recordings = list_recordings(Dataset(layout="egtea", path=arguments.egtea))
    videos = [gaze_sequence(recording) for recording in recordings if recording.gaze]

    guesses: dict[str, dict[int, np.ndarray]] = {"BiLSTM": {}, "constant": {}, "evenly spaced": {}}
    for chosen, testing in KFold(5, shuffle=True, random_state=0).split(videos):
        training = [videos[index] for index in chosen]
        task = bilstm_task(training, [video.actions for video in training], settings)
        model, history = fit(
            task, epochs=settings.epochs, seed=settings.seed, device=runtime.device, threads=runtime.threads
        )
        print(f"loss {history[0].loss:.3f} to {history[-1].loss:.3f}, {history[-1].seconds:.1f} s an epoch", flush=True)
        commoner = float(np.concatenate([video.is_action for video in training]).mean() > 0.5)
        for index in testing:
            guesses["BiLSTM"][index] = action_probability(model, videos[index], settings.window_frames)
            guesses["constant"][index] = np.full(len(videos[index].times_s), commoner)
            guesses["evenly spaced"][index] = evenly_spaced(training, videos[index])

    true = np.concatenate([video.is_action for video in videos])
    print(f"{len(videos)} videos, {len(true):,} frames, {true.mean():.1%} of them action")
    for name, by_video in guesses.items():
        guess = np.concatenate([by_video[index] for index in range(len(videos))])
        print(
            f"{name}: accuracy {np.mean((guess > 0.5) == true):.3f}, "
            f"balanced {balanced_accuracy_score(true, guess > 0.5):.3f}, ROC area {roc_auc_score(true, guess):.3f}"
        )
        proposed = {
            str(index): likely_runs(by_video[index], video.times_s, video.duration_s, settings.min_frames)
            for index, video in enumerate(videos)
        }
        for row in score_proposals({str(index): video.actions for index, video in enumerate(videos)}, proposed):
            print("  IoU {iou}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}".format(**row))


if __name__ == "__main__":
    main()
