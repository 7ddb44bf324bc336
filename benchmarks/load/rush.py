"""`make bench-rush`: three minutes at 35 turns a second, and then quiet until all is tidied."""

from benchmarks.load.soak import main

SECONDS = 180
VISITS_PER_SECOND = 34  # a few visits take two turns

if __name__ == "__main__":
    main(SECONDS, VISITS_PER_SECOND)
