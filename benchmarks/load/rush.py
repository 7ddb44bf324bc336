"""`make bench-rush`: three minutes at 35 turns a second, and then quiet until all is tidied.

An argument gives other visits a second.
"""

import sys

from benchmarks.load.soak import main

SECONDS = 180
VISITS_PER_SECOND = 34  # a few visits take two turns

if __name__ == "__main__":
    main(SECONDS, float(sys.argv[1]) if sys.argv[1:] else VISITS_PER_SECOND)
