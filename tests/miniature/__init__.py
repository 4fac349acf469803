"""A drawn kitchen whose truth is known, written in each layout that stepalign reads. See `layouts`."""
