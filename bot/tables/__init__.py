"""A table's life: seats, turns and results. Nothing here imports discord."""
