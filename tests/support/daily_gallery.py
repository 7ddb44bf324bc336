"""The daily deal's screens, at their tallest."""

from dataclasses import replace
from unittest.mock import patch

from bot.runtime.computers import thought
from bot.screens.hand import Showing, hand_screen
from bot.screens.parts import Offer
from bot.tables import results, turns
from bot.tables.table import Person
from cogs.daily import deals, screens
from cogs.daily.scoring import card_of, scores_at
from cogs.review.screens import REVIEW
from data.daily import Placed
from data.records import Mover, Seat, Status
from engines.phrases import Phrase
from engines.thinking import Level
from tests.support.club_gallery import LONG
from tests.support.screens import presenter_of

DAY = 20460


def of_game(game, say):
    presenter = presenter_of(game.id).speaking(say)
    for number in range(3):
        with patch.object(deals, "game_of", return_value=game):
            deal = deals.candidate("", DAY, number).with_seat(0, level=Level.NORMAL)
        table = deals.attempt(
            replace(deal, seats=(Seat(LONG[0], 1),), status=Status.LOBBY), deal, Person(1, "")
        )
        while table.awaits_computer:
            table = turns.computer_moved(table, str(thought(table, Level.NORMAL)()))
        yield (
            f"{game.id} first hand {number}",
            hand_screen(table, presenter, 0, Showing(events_seen=0)),
        )
        own = deals.played_out(table.with_seat(0, level=Level.EASY))
        own = replace(
            own, moves=tuple(m._replace(mover=Mover.PERSON) for m in own.moves), pressed=(1,)
        )
        own = replace(own, result=results.decided(own))
        card = card_of(scores_at(own), scores_at(deals.played_out(deal)))
        finish = screens.Finish(
            DAY,
            DAY + number % 2,
            card,
            123 if number else 1,
            False,
            2,
            [*board(5), Placed(1235, 1, LONG[0], card.over_par, own.id, out_of=10_000)],
        )
        showing = Showing(offers=[Offer(Phrase("Review"), REVIEW())])
        yield (
            f"{game.id} finish {number}",
            screens.finish_screen(finish, own, presenter, 0, showing),
        )
    yield f"{game.id} post", screens.daily_post(presenter, DAY, board(3), board(3))


def board(length):
    return [
        Placed(n + 1, n, LONG[n], 12 - 4 * n, 10 + n, 1 + 9 * (n == length - 1))
        for n in range(length)
    ]


def boards(say):
    yield "boards", screens.board_screen(DAY, (board(7), board(7)), {DAY: "Elements"}, say)
