"""A message as plain data."""
