"""A table that takes after another: its rematch, or a second one beside it."""

from dataclasses import replace

from bot.tables import lobby
from bot.tables.table import Person, Table
from data.records import Pace, is_computer
from engines.thinking import Level

_LIVE_REMATCH_SECONDS = 600  # after which whoever asked for it may have gone


def may_rematch(old: Table, user_id: int) -> bool:
    return user_id in old.players and user_id not in old.removed and not old.terms.private


def guests_of_rematch(old: Table) -> list[Person]:
    """Return whoever held each seat last, even if they resigned it."""
    last = [old.leaver_of(number) or seat for number, seat in enumerate(old.seats)]
    return [Person(p.person, p.name) for p in last if p.person and may_rematch(old, p.person)]


def with_settings_of(table: Table, other: Table) -> Table:
    """Give a table another's pace, level and rating, and its options if the game is the same."""
    if table.game_id == other.game_id:
        chosen = {option.name: other.option(option.name) for option in other.game.options}
        table = replace(table, options=table.game.full_options(chosen))
    table = replace(table, pace=other.pace, friendly=other.friendly)
    return lobby.opened(table, 0, lobby.level_of_computers(other))


def has_settings_of(table: Table, other: Table) -> bool:
    alike = with_settings_of(table, other)
    return table.game_id == other.game_id and replace(alike, seats=table.seats) == table


def rematch(table: Table, old: Table, level: Level | None = None) -> Table:
    """Give a new table the old one's settings and computers."""
    table = replace(with_settings_of(table, old), rematch_of=old.id, removed=old.removed)
    if table.channel_id == old.channel_id:
        table = replace(table, own_thread=old.own_thread)
    guests, counts = len(lobby.expected_guests(table)), table.game.player_counts
    before = sum(is_computer(seat) and not seat.stints for seat in old.seats)
    if not guests and len(old.seats) - before > 1:  # the other people cannot be invited
        return table
    computers = max(counts[0] - 1 - guests, min(before, counts[-1] - 1 - guests))
    table = lobby.opened(table, computers, level or table.level)
    table = replace(table, invitation_only=old.invitation_only)
    return started_if_all_are_back(table, table.opened_at)


def started_if_all_are_back(table: Table, now: float) -> Table:
    """Start a rematch, as soon as nobody is missing. The last to come sees it in their answer."""
    gone = table.pace is Pace.LIVE and now > table.opened_at + _LIVE_REMATCH_SECONDS
    waiting = lobby.expected_guests(table) or lobby.yet_to_agree(table) or gone
    strangers = {*table.people[1:]} - {*table.invited}
    if waiting or strangers or lobby.lacking(table) or not table.rematch_of:
        return table
    return replace(lobby.dealt(table), last_clicker=table.people[-1])
