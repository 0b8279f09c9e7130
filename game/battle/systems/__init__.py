"""A file per rule. `game.battle.schedule` states their order."""
