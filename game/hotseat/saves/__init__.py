"""What the window adds to each kind of save, and the player's library of saved games."""
