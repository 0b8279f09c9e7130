"""What a screen marks on the board: arcs, zones, paths and the selection."""
