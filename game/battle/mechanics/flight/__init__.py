"""Rules 1.3 to 1.6, and 2.4: speed, steering, moving and hangars."""
