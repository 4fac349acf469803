"""Improved dense trajectories, and their encodings for each fold."""
