"""Text in any script. `font.Font` draws it, with `installed` fonts for what the game's own lacks."""
