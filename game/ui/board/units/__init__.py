"""How units look, where they are drawn, and their labels."""
