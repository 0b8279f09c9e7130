"""The campaign itself. Every roll of rules 4 to 6 is made by `game.jump`, and every battle by the engine."""
