"""The commands of `kamon` that run without Discord."""
