"""The screens of a game between people. `match.begin` is the way in."""
