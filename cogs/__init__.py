"""One package for each game, and the general commands. Each has a `setup(bot)`."""
