"""What all games share in Discord."""
