"""The two errors whose messages are meant for people."""


class Refusal(Exception):
    """A request that changes nothing. The message tells the person why."""


class CannotRun(Exception):
    """Something the operator must mend. The message names the cause and the cure."""
