"""The seeded, resumable training loop that every network shares."""
