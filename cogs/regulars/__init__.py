"""Keep me playing: Kamon seats its regulars whenever they have too few tables."""
