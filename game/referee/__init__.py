"""The referee's tools: scenarios as tests, why an escape works or fails, and new scenarios."""
