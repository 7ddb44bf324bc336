"""The commands of `kamon` that do not run the bot."""
