"""The replay viewer. `opening` is the way in."""
