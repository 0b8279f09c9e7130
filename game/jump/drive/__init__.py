"""A drive's wear, its re-tuning, and tunnels past its range."""
