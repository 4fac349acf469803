"""What every stage uses: spans, errors, files, stores and progress."""
