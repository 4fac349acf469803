"""A video's sampled frames as unit vectors."""
