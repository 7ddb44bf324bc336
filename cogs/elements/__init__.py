"""Elements in Discord."""
