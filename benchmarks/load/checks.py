"""What is wrong in any run, however fast."""

from collections.abc import Mapping
from typing import Any

MUST_BE_NONE = (
    "refused_calls",
    "refused_clicks",
    "unanswered_clicks",
    "missing_pings",
    "early_pings",
    "never_caught_up",
    "moves_amiss",
    "logged_errors",
    "errors_after_kills",
    "lost_moves",
    "doubled_moves",
    "unfinished_tables",
    "stray_messages",
    "bad_backups",
)


def failures(figures: Mapping[str, Any]) -> dict[str, int]:
    return {name: figures[name] for name in MUST_BE_NONE if figures.get(name)}
