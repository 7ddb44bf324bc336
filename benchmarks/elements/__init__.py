"""Learning Elements by self-play. It needs the `bench` extra."""
