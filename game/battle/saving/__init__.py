"""A battle's state as a save holds it."""
