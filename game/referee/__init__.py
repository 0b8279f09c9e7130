"""The referee's bench: scenarios as tests, and why an escape works or fails."""
