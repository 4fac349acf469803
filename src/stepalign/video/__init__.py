"""Probing, decoding and cutting video."""
