"""From a written recipe to its steps."""
