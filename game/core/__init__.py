"""Hexes, dice, lanes and the esper world: what every rule stands on."""
