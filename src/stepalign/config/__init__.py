"""Strict settings, one module for each group of stages. Nothing here computes a result."""
