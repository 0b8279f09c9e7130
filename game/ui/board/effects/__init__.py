"""Weapons fire, explosions and jumps."""
