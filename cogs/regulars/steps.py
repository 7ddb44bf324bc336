"""Which seats a regular takes and gives up. Who may sit where is left to the lobby's own rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.tables import lobby, readiness
from bot.tables.table import Person, Table
from data.records import Leaving, Mover, Pace, Status
from data.regulars import Regular
from engines.catalog import GAMES


def counts(table: Table, regular: Regular) -> bool:
    """True for a table with company on the regular's server, or a lobby that may get some."""
    return table.guild_id == regular.guild_id and not (table.state and table.solitary)


def automatic_seats(tables: Sequence[Table], user_id: int) -> list[Table]:
    """Return the lobbies in which Kamon has seated this person, the emptiest first."""
    lobbies = sorted((t for t in tables if t.status is Status.LOBBY), key=lambda t: len(t.people))
    return [table for table in lobbies if lobby.is_automatic(table, user_id)]


def with_company(tables: Sequence[Table], user_id: int) -> int:
    """Count these tables, less any lobby in which Kamon has seated the person all alone."""
    return len(tables) - sum(len(t.people) == 1 for t in automatic_seats(tables, user_id))


def suits(table: Table, regular: Regular, person: Person) -> bool:
    wanted = table.game_id in regular.games and table.pace is Pace.DAY and not table.rematch_of
    return wanted and person.id not in table.turned_down and lobby.can_join(table, person)


def soonest(lobbies: Sequence[Table], person: Person) -> Table:
    """Choose the lobby that is nearest to starting with this person, and else the first."""
    return min(
        lobbies, key=lambda t: (not readiness.is_ready(lobby.join(t, person)), lobby.lacking(t))
    )


def seated(table: Table, regular: Regular, person: Person) -> Table:
    if not suits(table, regular, person):
        return table
    return lobby.join(table, person).with_seat(len(table.seats), automatic=True)


def unseated(table: Table, user_id: int) -> Table:
    """Take back a seat that Kamon gave, and leave no trace of it, unless it cannot be posted."""
    if not automatic_seats([table], user_id):
        return table
    left = lobby.leave(table, user_id)
    left = replace(left, invited=table.invited, guest_names=table.guest_names)
    return left if table.blocked else replace(left, turned_down=table.turned_down)


def game_to_open(regular: Regular, waiting: Sequence[Regular], latest: Mapping[str, int]) -> str:
    """Choose a game that those who wait can fill, and among such the one played longest ago."""

    def rank(game_id: str) -> tuple[int, int]:
        willing = sum(game_id in each.games for each in waiting)
        return max(0, GAMES[game_id].player_counts[0] - willing), latest.get(game_id, 0)

    return min(regular.games, key=rank)


def absentees(table: Table) -> list[int]:
    """Return those who have missed a game. Turns that the others have excused do not count."""
    unexcused = {move.seat for move in table.moves if move.mover is Mover.STAND_IN}
    missed = (o for o in table.result if o.leaving is Leaving.MISSED and o.seat in unexcused)
    return [outcome.person for outcome in missed if outcome.person]
