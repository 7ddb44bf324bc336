"""What comes in: routing, permissions, the one error handler, and a table's handlers."""
