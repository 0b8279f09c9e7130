"""What never changes in a battle: a scenario, worked out once into tables."""
