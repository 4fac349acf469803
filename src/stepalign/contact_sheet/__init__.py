"""One picture of the stores of a video, for checking them by eye."""
