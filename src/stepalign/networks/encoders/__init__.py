"""The pretrained encoders, which turn frames and texts into unit vectors."""
