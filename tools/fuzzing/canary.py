"""Damaged files name this module as a captain. Loading one must never import it."""

raise SystemError("a file had a module imported")
