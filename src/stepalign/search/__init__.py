"""Finding moments by a description, in the frame embeddings that a run has left."""
