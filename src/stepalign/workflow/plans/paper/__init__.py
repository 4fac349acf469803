"""Plans for the paper's stages, baselines and tables."""
