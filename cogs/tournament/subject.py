"""A tournament, as the dispatcher sees it."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.delivery.subject import Report, Subject
from bot.messages.actions import Address
from bot.messages.blocks import Post
from bot.services import Services
from bot.tables.clock import PAUSE_SECONDS
from cogs.tournament.screens import TOURNAMENT_MORE, tournament_ping, tournament_post
from data.delivery import Key, Notice
from data.tournaments import EVENT, Tournament


class TournamentSubject(Subject):
    loud = True

    def __init__(self, services: Services, tournament: Tournament) -> None:
        self._services, self._tournament = services, tournament
        self.key, self.channel_id = Key(EVENT, tournament.id), tournament.channel_id
        self.guild_id = tournament.guild_id
        self.patience = self.patience if tournament.is_open else PAUSE_SECONDS
        self.control_prefix = Address().custom_id(TOURNAMENT_MORE(tournament.id))

    async def post(self, mentions: Sequence[Notice], arrival: Report) -> Callable[[], Post]:
        say = await self._services.languages.of_server(self._tournament.guild_id)
        presenter = self._services.presenters[self._tournament.game_id].speaking(say)
        return partial(tournament_post, self._tournament, presenter, [n.person for n in mentions])

    async def ping(self, notices: Sequence[Notice], *, direct: bool) -> Post:
        languages, people = self._services.languages, [notice.person for notice in notices]
        if direct:
            return tournament_ping(self._tournament, (), await languages.of_person(people[0]))
        say = await languages.of_server(self._tournament.guild_id)
        return tournament_ping(self._tournament, people, say)
