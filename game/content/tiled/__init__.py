"""Reads hexagonal Tiled maps into plain data. It knows the format and nothing of the game."""
