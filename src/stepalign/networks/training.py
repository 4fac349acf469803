"""One training loop: a seed fixes its result, however often it is interrupted.

Every batch draws its randomness from (seed, epoch, batch number). No generator carries state
from one batch to the next, so batches can be loaded ahead in threads, and a checkpoint needs
only the weights, the optimiser and the position.
"""

import copy
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch import nn

from stepalign.core import progress
from stepalign.core.files import atomic

Item = TypeVar("Item")
Batch = Sequence[np.ndarray]


@dataclass(frozen=True)
class Task(Generic[Item]):
    """What to train."""

    build: Callable[[], nn.Module]
    optimiser: Callable[[Any], torch.optim.Optimizer]
    """Called with the model."""
    plan: Callable[[np.random.Generator], Sequence[Item]]
    """One epoch as a list with a light description of each batch, such as row numbers."""
    load: Callable[[Item, np.random.Generator], Batch]
    """Reads and augments one batch. Runs in threads, so it must use only the given generator."""
    loss: Callable[..., torch.Tensor]
    """Called with the model, then the batch's arrays as tensors on the device."""
    rate: Callable[[float], float] = lambda done: 1.0
    """The factor on the learning rate, given the share of the training that is done."""
    clip_norm: float | None = None
    validate: Callable[[Any], float] | None = None
    """An error measured after each epoch. The weights with the least are the result."""
    patience: int | None = None
    """Stop after this many epochs without a lower validation error."""


@dataclass
class Epoch:
    """The record of one epoch; `waiting_s` is the part of `seconds` spent waiting for data."""

    batches: int = 0
    loss: float = 0.0
    seconds: float = 0.0
    waiting_s: float = 0.0
    error: float | None = None


@dataclass
class _State:
    model: nn.Module
    optimiser: torch.optim.Optimizer
    history: list[Epoch] = field(default_factory=list)
    current: Epoch = field(default_factory=Epoch)
    best: dict[str, torch.Tensor] | None = None

    def save(self, path: Path) -> None:
        epochs = [asdict(epoch) for epoch in (*self.history, self.current)]
        with atomic(path) as temporary, temporary.open("wb") as file:
            torch.save((self.model.state_dict(), self.optimiser.state_dict(), epochs, self.best), file)

    def restore(self, path: Path) -> None:
        weights, moments, epochs, self.best = torch.load(path, "cpu", weights_only=True)
        self.model.load_state_dict(weights)
        self.optimiser.load_state_dict(moments)
        *self.history, self.current = (Epoch(**epoch) for epoch in epochs)

    def epochs_since_best(self) -> int:
        errors = [epoch.error for epoch in self.history if epoch.error is not None]
        return len(errors) - 1 - int(np.argmin(errors)) if errors else 0


def fit(
    task: Task[Item],
    *,
    epochs: int,
    seed: int,
    checkpoint: Path | None = None,
    device: str = "cpu",
    threads: int = 1,
    bfloat16: bool = False,
    checkpoint_every_s: float = 60.0,
) -> tuple[Any, list[Epoch]]:
    """Train, or carry on from `checkpoint`; return the model, ready to predict, and its record.

    The checkpoint's path must change when the settings or data do, as a job's does.
    """
    torch.set_num_threads(threads)
    torch.backends.cudnn.deterministic = True
    torch.manual_seed(seed)
    model = task.build().to(device)
    state = _State(model, task.optimiser(model))
    rates = [group["lr"] for group in state.optimiser.param_groups]
    if checkpoint and checkpoint.exists():
        state.restore(checkpoint)
    saved_at = time.monotonic()

    while len(state.history) < epochs and state.epochs_since_best() != task.patience:
        number, epoch = len(state.history), state.current
        items = task.plan(np.random.default_rng([seed, 0, number]))
        model.train()
        clock = time.monotonic()
        for batch, torch_seed in _load_ahead(task, items, epoch.batches, seed, number, threads):
            epoch.waiting_s += time.monotonic() - clock
            done = (number + epoch.batches / len(items)) / epochs
            progress.report(done, 1)
            for group, rate in zip(state.optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * task.rate(done)
            torch.manual_seed(torch_seed)
            epoch.loss += _step(task, state, batch, device, bfloat16) / len(items)
            epoch.batches += 1
            epoch.seconds += time.monotonic() - clock
            if checkpoint and time.monotonic() - saved_at >= checkpoint_every_s:
                state.save(checkpoint)
                saved_at = time.monotonic()
            clock = time.monotonic()
        _close_epoch(task, state)

    if state.best is not None:
        model.load_state_dict(state.best)
    return model.eval(), state.history


def describe_training(settings: dict[str, Any], videos: Iterable[str], history: list[Epoch]) -> dict[str, Any]:
    """What a fold's model file says of how it was made."""
    return {"settings": settings, "trained_on": list(videos), "losses": [epoch.loss for epoch in history]}


def shuffled_batches(count: int, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """A plan: the numbers below `count`, shuffled, in even batches of at most `size`."""
    return np.array_split(rng.permutation(count), -(-count // size))


def _step(task: Task[Item], state: _State, batch: Batch, device: str, bfloat16: bool) -> float:
    tensors = [torch.from_numpy(array).to(device) for array in batch]
    with torch.autocast(torch.device(device).type, torch.bfloat16, enabled=bfloat16):
        loss = task.loss(state.model, *tensors)
    if not loss.isfinite():
        raise FloatingPointError(f"training diverged: the loss is {loss.item()}")
    state.optimiser.zero_grad()
    loss.backward()
    if task.clip_norm is not None:
        nn.utils.clip_grad_norm_(state.model.parameters(), task.clip_norm)
    state.optimiser.step()
    return loss.item()


def _close_epoch(task: Task[Item], state: _State) -> None:
    epoch, state.current = state.current, Epoch()
    state.history.append(epoch)
    if task.validate:
        with torch.no_grad():
            epoch.error = float(task.validate(state.model.eval()))
        if state.epochs_since_best() == 0:
            state.best = copy.deepcopy(state.model.state_dict())


def _load_ahead(
    task: Task[Item], items: Sequence[Item], first: int, seed: int, number: int, threads: int
) -> Iterator[tuple[Batch, int]]:
    """Each batch from `first` on, with a seed for its dropout."""

    def load(index: int) -> tuple[Batch, int]:
        rng = np.random.default_rng([seed, 1, number, index])
        return task.load(items[index], rng), int(rng.integers(2**63))

    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[tuple[Batch, int]]] = deque()
        for index in range(first, len(items)):
            pending.append(pool.submit(load, index))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
