"""What is extracted from each video, one module or package a store, and how stores are joined."""
