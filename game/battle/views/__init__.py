"""What captains, players and logs are shown of a battle."""
