"""Compressed crops around the gaze point."""
