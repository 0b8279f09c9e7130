"""Totals, confidence intervals and ratings."""
