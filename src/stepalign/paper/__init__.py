"""The method of Hahn et al., its baselines and its tables. `zero_shot` and `trained` need none of it."""
