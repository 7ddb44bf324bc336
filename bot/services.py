"""The parts of a running bot, wired together."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import discord

from bot.delivery.answers import PendingAnswers
from bot.delivery.api_monitor import ApiMonitor
from bot.delivery.channels import Channels
from bot.delivery.languages import Languages
from bot.delivery.members import Members
from bot.delivery.open_hands import OpenHands
from bot.delivery.pings import Pinger
from bot.delivery.publisher import Publisher
from bot.delivery.rate_limit import RateLimiter
from bot.delivery.renderer import Renderer
from bot.delivery.table_message import TableMessage
from bot.delivery.threads import Threads
from bot.delivery.tournament_message import TournamentMessage
from bot.delivery.tournament_tables import TournamentTables
from bot.gamekit.presenter import AnyPresenter
from bot.runtime.autoplay import Autoplay
from bot.runtime.computers import Computers
from bot.runtime.copies import expire_copies
from bot.runtime.hints import Hints
from bot.runtime.invitations import Invitations
from bot.runtime.limits import Limits
from bot.runtime.preferences import PreferenceCache
from bot.runtime.privacy import Privacy
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.ratings import update_ratings
from bot.runtime.restoring import rewind_if_backup
from bot.runtime.reviews import Reviews
from bot.runtime.tables import Tables
from bot.runtime.timer import Chore, Timer
from bot.runtime.tournaments import Tournaments
from bot.runtime.upgrading import score_old_games
from bot.runtime.uptime import Uptime
from bot.settings import Settings
from bot.tables.table import Table
from data.store import Store


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Services:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        settings: Settings,
        renderer: Renderer,
        pseudonyms: Pseudonyms,
    ) -> None:
        self._store = store
        self._presenters: dict[str, AnyPresenter] = {}
        self.presenters: Mapping[str, AnyPresenter] = self._presenters
        self.renderer = renderer
        self.ratings, self.results = store.ratings, store.results
        self.allowances, self.pseudonyms = store.allowances, pseudonyms
        self.preferences = PreferenceCache(store.preferences)
        self.servers, self.directory = store.servers, store.directory
        self.languages = Languages(client, self.preferences, self.servers, now)
        self.invitations = Invitations(store.invitations, self.preferences, pseudonyms, now)
        self.uptime = Uptime(store, now)
        self.tables = Tables(store, now, self.preferences, self.uptime)
        self.limits = Limits(
            store, self.tables, settings.tables_per_person, settings.tables_per_server
        )
        self.tournaments = Tournaments(store, self.tables, now)
        self.privacy = Privacy(
            store, now, self.tables, self.tournaments, self.preferences, pseudonyms
        )
        self.computers = Computers()
        self.hints = Hints(self.computers)
        self.reviews = Reviews(store, self.tables, now)
        self.autoplay = Autoplay(self.tables, self.computers, on_rest=self._show)
        copies = partial(expire_copies, store.copies, Path(settings.database))
        chores: list[Chore] = [self.privacy.delete_expired, copies]
        self.timer = Timer(store, now, self.uptime, self.tables, self.autoplay, chores)

        tables, presenters, languages = self.tables, self.presenters, self.languages
        limiter = RateLimiter(settings.calls_per_second)
        self.monitor = ApiMonitor(client, limiter, self.uptime, now)
        self.answers = PendingAnswers()
        self.channels = Channels(client, limiter, self.monitor, tables)
        self.threads = Threads(client, self.channels)
        self.members = Members(client, self.channels)
        self.pinger = Pinger(self.channels, tables, presenters, languages, self.preferences, now)
        self.table_message = TableMessage(
            self.channels, tables, presenters, languages, self.pinger, renderer, now
        )
        self.open_hands = OpenHands(
            tables, now, presenters, languages, renderer, self.answers, self.monitor
        )
        self.publisher = Publisher(
            tables,
            self.channels,
            self.table_message,
            self.pinger,
            self.open_hands,
            self.answers,
            self.monitor,
            now,
        )
        self.tournament_tables = TournamentTables(
            client, self.tournaments, self.threads, languages, store.directory, now
        )
        self.tournament_message = TournamentMessage(
            client,
            self.tournaments,
            self.channels,
            presenters,
            languages,
            self.preferences,
            renderer,
            now,
        )

        self.tournaments.on_change(self.follow_up_tournament)
        tables.on_change(self._follow_up)
        tables.on_result(update_ratings)
        self.preferences.on_change(self.timer.advance_tables_of)
        self.uptime.on_recovery(self.timer.wake)
        self.uptime.on_recovery(self.publisher.retry_now)

    def add_game(self, presenter: AnyPresenter) -> None:
        self._presenters[presenter.game_id] = presenter

    async def open(self) -> None:
        """Take stock of how the last run ended."""
        await score_old_games(self._store)
        await rewind_if_backup(self._store)
        await self.uptime.load()
        self.publisher.were_interrupted(await self._store.undelivered())

    async def close(self) -> None:
        await self.timer.stop()
        await self.tournament_tables.stop()
        await self.tournament_message.stop()
        await self.autoplay.stop()
        await self.computers.close()
        await self.reviews.stop()
        await self.publisher.stop()
        await self.open_hands.stop()
        await self.monitor.stop()

    def follow_up_tournament(self, tournament_id: int) -> None:
        self.tournament_tables.request(tournament_id)
        self.tournament_message.request(tournament_id)

    def _follow_up(self, table: Table) -> None:
        """Whoever changes a table need do no more."""
        self.timer.watch(table)
        self.autoplay.request(table.id)
        self.channels.hurry(table)
        if table.tournament_id and not table.is_open:
            self.tournament_tables.request(table.tournament_id)

    def _show(self, table_id: int) -> None:
        self.publisher.request(table_id)
        self.open_hands.request(table_id)
