"""Evidence from the steps' text and a video's frames, with no labels."""
