"""How many seconds each kind of call can wait. When calls queue, the one that is due first goes."""

AT_ONCE = -600  # someone is waiting for their click's answer
LIVE_PING = -300
PING = 0
REMINDER = 4
EDIT = 10
ASIDE = 60  # a ping that no game waits for
BULK = 120  # one of an event's tables, of which there may be hundreds
HELD_PING = 300  # it has waited for hours already
TIDYING = 3600
