"""A tournament in the outbox: how it is drawn, and what a change gives people to hear of."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bot.delivery.subject import Report, Subject
from bot.messages.actions import Address
from bot.messages.blocks import Post
from bot.services import Services
from bot.tables.clock import PAUSE_SECONDS
from cogs.tournament import steps
from cogs.tournament.screens import TOURNAMENT_MORE, tournament_ping, tournament_post
from data.delivery import Delivery, Key, Notice, Ping, Reason
from data.records import Preferences
from data.tournaments import EVENT, Stage, Tournament


class TournamentSubject(Subject):
    loud = True

    def __init__(self, services: Services, tournament: Tournament) -> None:
        self._services, self._tournament = services, tournament
        self.key, self.channel_id = Key(EVENT, tournament.id), tournament.channel_id
        self.guild_id, self.parent_id = tournament.guild_id, tournament.parent_id
        self.live = tournament.round > 0
        self.patience = self.patience if tournament.is_open else PAUSE_SECONDS
        self.control_prefix = Address().custom_id(TOURNAMENT_MORE(tournament.id))

    async def post(self, mentions: Sequence[Notice], arrival: Report) -> Callable[[], Post]:
        say = await self._services.languages.of_server(self._tournament.guild_id)
        presenter = self._services.presenters[steps.game_of(self._tournament)].speaking(say)
        return partial(tournament_post, self._tournament, presenter, [n.ping for n in mentions])

    async def ping(self, notices: Sequence[Notice], *, direct: bool) -> Post:
        languages, pings = self._services.languages, [notice.ping for notice in notices]
        if direct:
            say = await languages.of_person(pings[0].person)
        else:
            say = await languages.of_server(self._tournament.guild_id)
        return tournament_ping(self._tournament, pings, say, direct=direct)

    def held_until(self, notice: Notice, preferences: Preferences, now: float) -> float | None:
        return None if self.live else super().held_until(notice, preferences, now)


def after_step(
    delivery: Delivery, before: Tournament, tournament: Tournament, now: float
) -> Delivery:
    delivery = delivery.raising(_pings(before, tournament), now)
    delivery = delivery.without(lambda notice: not _stands(tournament, notice))
    has_finished = before.is_open and tournament.stage is Stage.FINISHED
    break_begins = tournament.awaits_seating and not before.awaits_seating
    return delivery.buried() if has_finished or break_begins else delivery.outdated()


def _pings(before: Tournament, tournament: Tournament) -> Iterator[Ping]:
    if not before.is_open:
        return
    playing = {seat for f in before.fixtures if f.points is None for seat in f.seats}
    for person in tournament.removed[len(before.removed) :]:
        if steps.entrant_of(before, person) not in playing:  # or else their tables tell them
            yield Ping(person, Reason.REMOVED)
    counted = tournament.fixtures != before.fixtures
    for number, entrant in enumerate(tournament.entrants):
        if entrant.user_id is None or entrant.out:
            continue
        if number in tournament.champions:
            yield Ping(entrant.user_id, Reason.RESULT)
        elif tournament.stage in (Stage.CANCELLED, Stage.TOO_FEW):
            yield Ping(entrant.user_id, Reason.CANCELLED)
        elif counted and entrant.resting and not before.entrants[number].resting:
            yield Ping(entrant.user_id, Reason.SILENT)


def _stands(tournament: Tournament, notice: Notice) -> bool:
    entrant = steps.entrant_of(tournament, notice.person)
    if notice.reason in (Reason.INVITED, Reason.SEATS):
        return tournament.stage is Stage.SIGN_UP and entrant is None
    if notice.reason is Reason.SILENT:
        resting = entrant is not None and tournament.entrants[entrant].resting
        return resting and tournament.is_open and tournament.has_more_rounds
    return True
