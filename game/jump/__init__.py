"""How a jump goes (rules 4 to 6), as pure functions over arrays. Dice totals are passed in."""
