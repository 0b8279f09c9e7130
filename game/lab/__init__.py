"""Many battles at once: batches, statistics and checks."""
