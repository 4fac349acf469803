"""What every stage uses: errors, spans, video, stores and inference."""
