"""Which cards a day has, and playing them for par."""

from dataclasses import replace

from bot.messages.markup import date
from bot.runtime.computers import thought
from bot.tables import lobby, turns
from bot.tables.table import Person, Table
from cogs.daily.days import end_of
from cogs.daily.scoring import SEAT, scores_at
from data.daily import EVENT, PAR
from data.records import Mover, Seat, Terms
from engines.catalog import GAMES
from engines.chance import stream
from engines.contract import AnyGame
from engines.phrases import Phrase
from engines.thinking import Level

PAR_NAME = "Par"


def game_of(day: int) -> AnyGame:
    return list(GAMES.values())[day % len(GAMES)]


def candidate(secret: str, day: int, number: int) -> Table:
    """Deal one of a day's possible deals to the hard computer. No seed tells of any other."""
    game = game_of(day)
    players, length = game.quick_game
    table = Table(
        id=0,
        game_id=game.id,
        rules_version=game.rules_version,
        options=game.full_options({game.length.name: length}),
        seed=stream(secret.encode(), f"daily {day} {number}", 32),
        seats=(Seat(PAR_NAME, level=Level.HARD),),
        terms=_terms(day, PAR),
    )
    for _ in range(players - 1):
        table = lobby.with_computer(table, Level.NORMAL)
    return lobby.dealt(table)


def played_out(table: Table) -> Table:
    while (seat := table.to_move) is not None:
        move = thought(table, Level(table.seats[seat].level))()
        table = turns.moved(table, str(move), Mover.COMPUTER)
    return table


def par_if_worth_playing(deal: Table) -> Table | None:
    """Play a deal for par. Returns None if easy play scores as much as normal play or as par."""
    easy, normal = (played_out(deal.with_seat(SEAT, level=x)) for x in (Level.EASY, Level.NORMAL))
    if scores_at(normal)[-1] <= scores_at(easy)[-1]:
        return None
    par = played_out(deal)
    return par if scores_at(par)[-1] > scores_at(easy)[-1] else None


def attempt(table: Table, par: Table, person: Person) -> Table:
    """Give a new table the cards and computers that par had."""
    assert par.terms.event_id is not None
    table = replace(
        table,
        rules_version=par.rules_version,
        options=par.options,
        seed=par.seed,
        rewound=par.rewound,
        seats=(*table.seats, *par.seats[1:]),
        terms=_terms(par.terms.event_id, person.id),
    )
    return lobby.start(table, person.id)


def _terms(day: int, player: int) -> Terms:
    title = Phrase("📅 One attempt. Finish by {date}.", date=date(end_of(day)))
    return Terms(
        EVENT,
        day,
        player,
        title.stored(),
        hints=False,
        takeovers=False,
        private=True,
        sealed_until=end_of(day),
    )
