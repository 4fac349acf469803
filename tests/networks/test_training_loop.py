import multiprocessing
import os
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from stepalign.core.errors import InputError
from stepalign.networks.model_file import load_model, save_model
from stepalign.networks.training import Task, fit, shuffled_batches

POINTS = np.random.default_rng(0).normal(size=(64, 4)).astype(np.float32)
DEVICES = ["cpu", *(["cuda"] if torch.cuda.is_available() else [])]


def noisy_batch(rows, rng):
    noise = rng.normal(scale=0.05, size=(len(rows), 4)).astype(np.float32)
    return POINTS[rows] + noise, POINTS[rows].sum(1, keepdims=True)


def squared_error(model, inputs, targets):
    return nn.functional.mse_loss(model(inputs), targets)


TASK = Task(
    build=lambda: nn.Sequential(nn.Linear(4, 16), nn.BatchNorm1d(16), nn.Dropout(0.1), nn.Linear(16, 1)),
    optimiser=lambda model: torch.optim.Adam(model.parameters(), 0.03),
    plan=lambda rng: shuffled_batches(64, 16, rng),
    load=noisy_batch,
    loss=squared_error,
    rate=lambda done: 1 - done,
)


def same_weights(one, other):
    pairs = zip(one.state_dict().values(), other.state_dict().values(), strict=True)
    return all(torch.equal(a, b) for a, b in pairs)


def counting(steps, at=None, then=None):
    def loss(*arguments):
        if len(steps) == at:
            then()
        steps.append(None)
        return squared_error(*arguments)

    return replace(TASK, loss=loss)


def train_until_killed(checkpoint):
    task = counting([], 6, lambda: os.kill(os.getpid(), signal.SIGKILL))
    fit(task, epochs=3, seed=1, checkpoint=checkpoint, checkpoint_every_s=0)


@pytest.mark.parametrize("device", DEVICES)
def test_it_learns_and_the_seed_fixes_the_result(device):
    model, history = fit(TASK, epochs=10, seed=1, device=device)
    assert history[-1].loss < history[0].loss / 2
    assert same_weights(model, fit(TASK, epochs=10, seed=1, device=device)[0])
    assert not same_weights(model, fit(TASK, epochs=10, seed=2, device=device)[0])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("stop_at", [1, 4, 11])
def test_an_interrupted_run_carries_on_to_the_same_weights(tmp_path, device, stop_at):
    def interrupt():
        raise KeyboardInterrupt

    options = {"epochs": 3, "seed": 1, "device": device, "checkpoint_every_s": 0}
    with pytest.raises(KeyboardInterrupt):
        fit(counting([], stop_at, interrupt), checkpoint=tmp_path / "state", **options)
    steps = []
    resumed, _ = fit(counting(steps), checkpoint=tmp_path / "state", **options)
    assert len(steps) == 12 - stop_at
    assert same_weights(resumed, fit(TASK, **options)[0])


def test_a_killed_process_loses_no_finished_batch(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    process = multiprocessing.get_context("spawn").Process(target=train_until_killed, args=(tmp_path / "state",))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    steps = []
    resumed, _ = fit(counting(steps), epochs=3, seed=1, checkpoint=tmp_path / "state")
    assert len(steps) == 6
    assert same_weights(resumed, fit(TASK, epochs=3, seed=1)[0])


def test_it_stops_when_validation_stalls_and_returns_the_best_epoch():
    steady = replace(TASK, rate=lambda done: 1.0)
    errors = iter([3, 1, 2, 2, 0])
    stalling = replace(steady, validate=lambda model: next(errors), patience=2)
    model, history = fit(stalling, epochs=9, seed=1)
    assert len(history) == 4
    assert same_weights(model, fit(steady, epochs=2, seed=1)[0])


def test_a_diverged_run_gives_no_model():
    task = replace(TASK, loss=lambda *arguments: squared_error(*arguments) * np.nan)
    with pytest.raises(FloatingPointError, match="diverged"):
        fit(task, epochs=1, seed=1)


def test_model_files_round_trip_and_pickles_are_refused(tmp_path):
    save_model(tmp_path / "model", {"weight": torch.eye(2)}, {"classes": ["pan"]})
    tensors, about = load_model(tmp_path / "model")
    assert torch.equal(tensors["weight"], torch.eye(2))
    assert about == {"classes": ["pan"]}
    torch.save({"weight": torch.eye(2)}, tmp_path / "pickled")
    with pytest.raises(InputError, match="pickled: not a model file"):
        load_model(tmp_path / "pickled")
