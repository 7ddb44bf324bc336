"""High Card in Discord."""
