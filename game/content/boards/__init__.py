"""What a Tiled map means to a battle: its terrain, its bodies and how they are drawn."""
