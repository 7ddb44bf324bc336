"""What a game's cog builds on."""
