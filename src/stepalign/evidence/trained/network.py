"""A classifier with one hidden layer. It is so small that numpy fits it in less time than torch takes to load."""

from dataclasses import dataclass

import numpy as np

from stepalign.config.trained import Fitting

BATCH = 128
RATE, DECAY = 0.01, 1e-4
KEPT_INPUTS, KEPT_UNITS = 0.7, 0.5


@dataclass(frozen=True)
class Network:
    hidden: np.ndarray
    output: np.ndarray

    def logits(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden, 0) @ self.output


@dataclass(frozen=True)
class Examples:
    inputs: np.ndarray
    classes: np.ndarray
    weight: np.ndarray


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def fit_network(examples: Examples, class_count: int, settings: Fitting) -> Network:
    """Several networks, fitted apart, as one wide network that gives their mean."""
    generators = np.random.default_rng(settings.seed).spawn(settings.networks)
    members = [fit_member(examples, class_count, settings, rng) for rng in generators]
    return Network(
        np.hstack([member.hidden for member in members]),
        np.vstack([member.output for member in members]) / len(members),
    )


def fit_member(examples: Examples, class_count: int, settings: Fitting, rng: np.random.Generator) -> Network:
    """Adam on the cross-entropy, with dropout and a falling rate. Examples are drawn by their weight."""
    shapes = [(examples.inputs.shape[1], settings.hidden), (settings.hidden, class_count)]
    hidden, output = layers = [0.1 * rng.standard_normal(shape, np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    batches = rng.choice(len(examples.weight), (settings.updates, BATCH), p=examples.weight / examples.weight.sum())
    masks = dropout((4 * BATCH, len(hidden)), KEPT_INPUTS, rng)  # drawing new ones would take a third of the time
    for done, rows in enumerate(batches):
        inputs = examples.inputs[rows] * masks[rng.integers(len(masks), size=BATCH)]
        sums = inputs @ hidden
        gate = (sums > 0) * dropout(sums.shape, KEPT_UNITS, rng)
        units = sums * gate
        error = np.exp(log_softmax(units @ output))
        error[np.arange(BATCH), examples.classes[rows]] -= 1
        gradients = [inputs.T @ (error @ output.T * gate), units.T @ error]
        rate = RATE * (1 - done / settings.updates) * (1 - 0.99 ** (done + 1)) ** 0.5 / (1 - 0.9 ** (done + 1))
        for layer, summed, mean, square in zip(layers, gradients, means, squares, strict=True):
            gradient = summed / BATCH + DECAY * layer
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)
    return Network(hidden, output)


def dropout(shape: tuple[int, ...], kept: float, rng: np.random.Generator) -> np.ndarray:
    return (rng.random(shape, np.float32) < kept) / np.float32(kept)
