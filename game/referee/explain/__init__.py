"""`hyperspeed explain`: whether each ship can get away, and if not, why not."""
