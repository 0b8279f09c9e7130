"""Colours, fonts and images."""
