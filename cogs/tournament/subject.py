"""A tournament, as the dispatcher sees it."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.delivery.subject import Report, Subject
from bot.messages.actions import Address
from bot.messages.blocks import Post
from bot.services import Services
from bot.tables.clock import PAUSE_SECONDS
from cogs.tournament import steps
from cogs.tournament.screens import TOURNAMENT_MORE, tournament_ping, tournament_post
from data.delivery import Key, Notice
from data.records import Preferences
from data.tournaments import EVENT, Tournament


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
        say = await languages.of_server(self._tournament.guild_id)
        say = await languages.of_person(pings[0].person) if direct else say
        return tournament_ping(self._tournament, pings, say, direct=direct)

    def held_until(self, notice: Notice, preferences: Preferences, now: float) -> float | None:
        return None if self.live else super().held_until(notice, preferences, now)
