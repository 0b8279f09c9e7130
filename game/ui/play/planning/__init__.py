"""The screen on which one player writes orders, and its panels."""
