"""Hand masks: a segmentation network, its training, and the store of its masks."""
