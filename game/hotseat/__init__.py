"""A game between people at one keyboard, with nothing drawn: turns, drafts, secrets and saves."""
