"""Rules 2.2 to 2.5: weapons, missiles and damage."""
