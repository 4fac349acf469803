"""Weights, runtimes, quantising and the training loop."""
