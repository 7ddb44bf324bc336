"""Leagues, whose games all start at once."""
