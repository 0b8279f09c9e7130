"""The sample files that tools/fuzz.py starts from, and the damage that it does to them."""
