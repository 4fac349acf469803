"""Recordings, and readers for the files that describe them."""
