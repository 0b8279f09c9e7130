"""The campaign's screens. `flow` leads from one to the next."""
