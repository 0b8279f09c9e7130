"""Format 1 held no states, so `states.recover` works them out from what its film and its journal show."""
