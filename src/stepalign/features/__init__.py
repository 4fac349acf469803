"""Named features from several stores, joined by time."""
