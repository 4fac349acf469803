"""Frames and texts as unit vectors."""
