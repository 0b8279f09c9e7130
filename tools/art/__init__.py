"""Paints the game's pictures. `tools/build_art.py` runs it."""
