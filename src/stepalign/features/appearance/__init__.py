"""VGG16 features of the segmented hands and of whole frames."""
