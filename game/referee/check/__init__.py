"""`hyperspeed check`: scenarios as tests."""
