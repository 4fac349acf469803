"""Recognition of the handled object in gaze crops (section 3.2)."""
