"""The rules of each game, free of Discord, storage, clocks and screens."""
