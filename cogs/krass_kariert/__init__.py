"""Krass Kariert in Discord."""
