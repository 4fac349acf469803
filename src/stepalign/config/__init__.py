"""Strict settings, one module for each group of stages."""
