"""C3D features of short windows of video."""
