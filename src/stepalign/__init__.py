"""Find when each written step happens in a first-person video."""
