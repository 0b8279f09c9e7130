"""`hyperspeed balance`: the value that gives a win rate, and what one more ship or box is worth."""
