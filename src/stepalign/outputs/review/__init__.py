"""Pages on which to check a result and correct it."""
