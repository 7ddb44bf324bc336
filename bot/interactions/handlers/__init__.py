"""The handlers of a table's own screens. A feature's handlers are in its cog."""
