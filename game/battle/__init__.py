"""The rules of battle. Importing any part first loads every mechanic, so that none is ever missing."""

import game.battle.schedule  # noqa: F401
