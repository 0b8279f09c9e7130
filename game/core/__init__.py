"""Hexes, dice, lanes and the esper world: what every rule is built from."""
