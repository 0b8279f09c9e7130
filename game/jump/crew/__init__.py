"""Skill rolls, and those of the navigator, the pilot and the engineer."""
