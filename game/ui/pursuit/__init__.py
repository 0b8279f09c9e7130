"""The campaign's screens. `picker` and `opening` are the ways in."""
