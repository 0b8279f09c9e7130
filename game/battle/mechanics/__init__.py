"""The rules, a module for each mechanic. `game.battle.schedule` gives their order."""
