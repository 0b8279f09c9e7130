"""The AI captains."""
