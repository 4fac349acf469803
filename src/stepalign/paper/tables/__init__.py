"""The paper's tables and figures, with our results beside its own."""
