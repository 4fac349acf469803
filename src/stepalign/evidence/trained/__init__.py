"""Evidence from labelled recordings: what the method `trained` learns, and adds to the zero-shot evidence."""
