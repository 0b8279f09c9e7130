"""Hyperspeed: turn-based space combat about getting away."""

__version__ = "0.1.0"
