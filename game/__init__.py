"""Hyperspeed: turn-based space combat about getting away."""
