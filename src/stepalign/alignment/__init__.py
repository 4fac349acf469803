"""From evidence to the times of steps."""
