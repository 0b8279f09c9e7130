"""Reads hexagonal Tiled maps into plain data, with pytmx. It knows the format and nothing of the game."""
