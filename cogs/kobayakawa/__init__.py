"""Kobayakawa in Discord."""
