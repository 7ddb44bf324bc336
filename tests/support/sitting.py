"""One table, taken through its pure steps on a clock of the test's own, with no bot around it."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from bot.errors import Refusal
from bot.messages.language import ENGLISH
from bot.screens.hand import Showing, hand_screen
from bot.screens.pings import headlines
from bot.screens.table import table_post
from bot.tables import consequences, lobby, notices, presence, turns
from bot.tables.clock import Conditions
from bot.tables.table import Person, Table
from bot.tables.vacations import with_vacation
from data.delivery import Delivery
from data.records import Pace, Preferences, Seat
from engines.thinking import Level
from tests.support.games import seed, shortest_options
from tests.support.screens import presenter_of, without_drawing
from tests.support.tables import all_told, next_waking, ready_to_go

NAMES = "Aiko", "Ben", "Cleo", "Dario", "Esme", "Fumi"
PEOPLE = [Person(n, name, -n) for n, name in enumerate(NAMES, 1)]
AIKO, BEN, CLEO, DARIO, ESME, FUMI = PEOPLE
MODERATOR = Person(99, "Mod", -99)
MIDNIGHT = 1767225600


class Sitting:
    """Computers move at once, and every ping that is owed is delivered at once."""

    def __init__(
        self, game, people=2, computers=None, pace=Pace.DAY, deal=0, level=Level.NORMAL, **options
    ):
        self.level = level
        self.now, self.rng = MIDNIGHT, Random(deal)
        self.preferences, self.pings, self.pinged_about = defaultdict(Preferences), [], []
        self.delivery = Delivery()
        self.table = Table(
            id=1,
            game_id=game.id,
            rules_version=game.rules_version,
            options=game.full_options(shortest_options(game) | options),
            seed=seed(deal),
            guild_id=1,
            channel_id=1,
            opened_at=self.now,
            pace=pace,
            seats=(Seat(AIKO.name, AIKO.id),),
        )
        if computers is None:
            computers = max(0, game.player_counts[0] - people)
        self.do(lobby.opened, computers, "normal")
        for person in PEOPLE[1:people]:
            self.do(lobby.join, person)

    @classmethod
    def started(cls, game, people=2, *, looking=True, **details):
        """With `looking`, everyone has pressed Play."""
        sitting = cls(game, people, **details)
        sitting.do(lambda table: replace(lobby.start(table, AIKO.id), last_clicker=None))
        for person in PEOPLE[:people] if looking else ():
            sitting.press(person)
        return sitting

    @classmethod
    def dealt(cls, game, state, **details):
        """A table of people at this position."""
        with patch.object(type(game), "set_up", return_value=state):
            return cls.started(game, len(state.hands), **details)

    @classmethod
    def inviting(cls, game, *guests, computers=0):
        """Aiko's lobby, with seats reserved."""
        sitting = cls(game, 1, computers)
        sitting.do(lobby.with_guests, guests)
        return sitting

    @property
    def conditions(self):
        return Conditions(self.now, self.preferences)

    @property
    def awaited(self):
        return next((person for person in PEOPLE if person.id == self.table.awaited), None)

    @property
    def other(self):
        """Of Aiko and Ben, the one whose turn it is not."""
        return BEN if self.awaited is AIKO else AIKO

    @property
    def movers(self):
        return [move.mover for move in self.table.moves]

    @property
    def shown(self):
        """The text of the table's public message."""
        with without_drawing():
            return table_post(self.table, presenter_of(self.table.game_id)).text

    def refusal(self, step, *arguments, **named):
        """The reason why this step is refused, which it must be."""
        with pytest.raises(Refusal) as refused:
            self.do(step, *arguments, **named)
        return ENGLISH(refused.value.reason)

    def notifications(self, say=ENGLISH):
        """The first line of each message that has pinged so far, with names for its mentions."""
        presenter = presenter_of(self.table.game_id).speaking(say)
        said = "\n".join(headlines(table, presenter, pings) for table, pings in self.pinged_about)
        return re.sub(r"<@(\d+)>", lambda found: f"@{NAMES[int(found[1]) - 1]}", said).splitlines()

    def do(self, step, *arguments, **named):
        self._settle(step(self.table, *arguments, **named))
        while self.table.awaits_computer:
            view = self.table.view(self.table.to_move)
            move = self.table.game.computer_move(view, self.rng, self.level)
            self._settle(turns.computer_moved(self.table, str(move)))
        if ready := ready_to_go(self.table, self.delivery, self.conditions):
            pings = [notice.ping for notice in ready]
            self.pings += pings
            self.pinged_about.append((self.table, pings))
            self._settle(*all_told(self.table, self.delivery, ready, self.now))
        return self.table

    def _do_to_both(self, step, *arguments, **named):
        self._settle(*step(self.table, self.delivery, *arguments, **named))
        self.do(lambda table: table)

    def _settle(self, stepped, delivery=None):
        before, self.table = self.table, consequences.applied(self.table, stepped, self.conditions)
        self.delivery = notices.after_step(
            delivery or self.delivery, before, stepped, self.table, self.conditions
        )

    def wait(self, hours=0, minutes=0):
        until = self.now + hours * 3600 + minutes * 60
        while self.due_at is not None and self.due_at <= until:
            self.now = max(self.now, self.due_at)
            self.do(lambda table: table)
        self.now = until

    @property
    def due_at(self):
        return next_waking(self.table, self.delivery, self.conditions)

    def press(self, person):
        """Any click at the table."""
        self._do_to_both(
            lambda t, sent: notices.clicked(presence.come_back(t, person.id), sent, person.id)
        )

    def look(self, person, say=ENGLISH):
        """Open the hand."""
        self.press(person)
        table, seat = self.table, self.table.seat_of(person.id)
        showing = Showing(events_seen=table.seats[seat].events_seen)
        self._do_to_both(notices.hand_shown, table, person.id, self.now, asked=True, news=True)
        return hand_screen(table, presenter_of(table.game_id).speaking(say), seat, showing)

    def quiet(self, person, from_hour, until_hour):
        self._prefer(person, quiet_from=60 * from_hour, quiet_until=60 * until_hour)

    def away(self, person, days):
        self._prefer(person, vacations=with_vacation(self.preferences[person.id], self.now, days))

    def _prefer(self, person, **changes):
        self.preferences[person.id] = replace(self.preferences[person.id], **changes)
        self.do(lambda table: table)

    def play(self, *moves):
        """Each is made by the person whose turn it then is."""
        for move in moves:
            self.do(turns.play, self.table.awaited, len(self.table.moves), [str(move)])

    def move(self, choose=None):
        self.play((choose or self.rng.choice)(self.table.state.legal_moves()))

    def turn(self):
        """Play until it is somebody else's turn."""
        mover = self.awaited
        while self.awaited is mover:
            self.move()

    def go_round(self):
        """Play until every person has made a move."""
        waiting = set(self.table.people)
        while waiting:
            waiting.discard(self.table.awaited)
            self.move(lambda moves: moves[0])

    def play_out(self, choose=None, idle=()):
        """Those who are idle let their time run out."""
        while self.table.is_open:
            if self.awaited in (None, *idle):
                self.wait(minutes=(self.due_at - self.now) / 60 + 0.01)
            else:
                self.move(choose)
