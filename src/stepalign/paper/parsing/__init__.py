"""Actions, objects and references in written steps (section 3.3 of the paper)."""
