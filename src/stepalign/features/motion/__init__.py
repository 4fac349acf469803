"""Head motion, as a homography between adjoining frames."""
