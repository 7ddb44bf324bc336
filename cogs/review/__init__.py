"""Review: the hard computer's opinion of a person's finished game."""
