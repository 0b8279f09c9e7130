"""What each order does, and what follows from it. Only these change the world."""
