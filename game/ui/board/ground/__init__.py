"""The hexes, the camera, and all that is drawn under the units."""
