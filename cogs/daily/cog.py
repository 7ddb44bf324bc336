"""`/daily`, and the buttons that follow it."""

from functools import partial
from itertools import islice

import discord
from discord import app_commands

from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.interactions.access import managed_by
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.interactions.venue import permission_warning
from bot.messages.actions import UnknownControl
from bot.screens.hand import HandMaker, Showing
from bot.services import now
from bot.tables.table import Table
from cogs.daily import attempts, days, screens
from cogs.daily.attempts import Attempts, day_of
from cogs.daily.dealer import Dealer
from cogs.daily.lost_days import LostDays
from cogs.daily.poster import Poster
from cogs.daily.record import record
from cogs.daily.scoring import SEAT, card_of, scores_at
from cogs.daily.screens import BOARD, DAILY, OWN_DEAL, POST_SETUP, SET_CHANNEL, SHARE, Finish
from data.daily import DailyStore
from data.records import Status
from engines.phrases import Phrase

_ON_A_BOARD, _TO_REPLAY, _RECENT = 6, 20, 7


class Daily(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        services, hooks = self.services, self.services.hooks
        self.store = store = DailyStore(services.store.database)
        self.dealer, self.poster = Dealer(services, store), Poster(services, store)
        self.attempts = Attempts(services, store, self.dealer)
        self.lost = LostDays(services, store)
        hooks.ahead.append(self.dealer.look_ahead)
        hooks.due += self.lost.update, self.poster.post_all
        hooks.play_button.append(screens.DAILY_OFFER)
        hooks.setup_button.append(screens.SETUP_OFFER)
        hooks.result.append(attempts.count)
        hooks.finale.append(self._finale)
        hooks.honours.append(self._record)
        hooks.admits.append(self.attempts.admit)
        hooks.export.append(self.attempts.export)
        hooks.forget.append(self.attempts.forget)
        hooks.restored += self.attempts.restored, self.dealer.restored, self.poster.restored
        hooks.stopping.append(partial(self.dealer.jobs.stop, grace_seconds=0))

    @app_commands.command(
        description="Play today's deal: five minutes, the same cards for everyone"
    )
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.bot.run_command(interaction, self.play)

    @handles(DAILY)
    async def play(self, click: Click) -> None:
        guild_id, channel_id = click.interaction.guild_id, click.interaction.channel_id or 0
        await self._show(
            click, await self.attempts.todays(click.person, guild_id, channel_id), anew=True
        )

    @handles(OWN_DEAL)
    async def reopen(self, click: Click, day: int) -> None:
        await self._show(click, await self._own(click, day))

    async def _show(self, click: Click, table: Table, *, anew: bool = False) -> None:
        if click.user_id in table.people:
            with self.services.answers.at(table.id, click.user_id):
                await click.show_hand(table, anew=anew)
            return
        finish = await self._finish(table, click.interaction.guild_id)
        showing = Showing(offers=self.services.hooks.offers_with_result(table, click.user_id))
        presenter = click.presenter(table.game_id)
        await click.answer(
            screens.finish_screen(finish, table, presenter, SEAT, showing), anew=anew
        )

    @handles(SHARE)
    async def share(self, click: Click, day: int) -> None:
        click.require_time_to_read()
        table, interaction = await self._own(click, day), click.interaction
        if table.status is not Status.FINISHED:
            raise UnknownControl
        guild_id, title = interaction.guild_id, click.presenter(table.game_id).title
        say = await self.services.languages.of_server(guild_id) if guild_id else click.say
        post = screens.shared_post(await self._finish(table, None), click.person.name, title, say)
        where = table.id, interaction.channel_id or 0
        if not await self.store.claim_share(*where):
            await click.tell(Phrase("You have shared that result here already."), anew=True)
            return
        try:
            await click.post(post)
        except BaseException:
            await self.store.release_share(*where)
            raise

    @handles(BOARD)
    async def board(self, click: Click, day: int) -> None:
        today = days.day_at(now())
        day = min(day, today) or today
        reader, boards = click.user_id, None
        if guild_id := click.interaction.guild_id:
            boards = (
                await self.store.board(guild_id, day, _ON_A_BOARD, reader),
                await self.store.week(guild_id, days.monday_of(day), _ON_A_BOARD, reader),
            )
        begun = (
            each for each in (await self.store.attempts_of(reader)).items() if each[0] <= today
        )
        own = {n: self.services.presenters[game].title for n, (_, game) in islice(begun, _RECENT)}
        await click.answer(screens.board_screen(day, boards, own, click.say))

    @handles(POST_SETUP)
    async def open_setup(self, click: Click) -> None:
        """It opens as a message of its own, so that its menu inherits no choice from /setup's."""
        await self._show_setup(click, anew=True)

    async def _show_setup(self, click: Click, *, anew: bool) -> None:
        guild = managed_by(click)
        channel, warning = guild.get_channel(await self.store.channel_of(guild.id) or 0), ""
        if isinstance(channel, discord.TextChannel):
            warning = permission_warning(channel, click.say, new_thread=False)
        screen = screens.post_setup_screen(channel.id if channel else None, warning, click.say)
        await click.answer(screen, anew=anew)

    @handles(SET_CHANNEL)
    async def set_channel(self, click: Click) -> None:
        guild, channel_id = managed_by(click), next(iter(click.picked), None)
        if channel_id and not isinstance(guild.get_channel(channel_id), discord.TextChannel):
            raise UnknownControl
        await self.poster.move(guild.id, channel_id)
        await self._show_setup(click, anew=False)

    async def _own(self, click: Click, day: int) -> Table:
        if table := await self.attempts.of(click.user_id, day):
            return table
        raise Refusal("You have no game of that day. `/daily` opens today's deal.")

    async def _record(self, interaction: discord.Interaction, person: int) -> str:
        """Sum up a person's deals. Anyone else sees only those that were begun on this server."""
        own, here, today = person == interaction.user.id, interaction.guild_id, days.day_at(now())
        results = await self.store.results_of(person)
        stars = {r.day: r.stars for r in results if r.day <= today and (own or r.guild_id == here)}
        return record(stars, self.lost.days, today, language_of(interaction))

    async def _finale(self, table: Table, guild_id: int | None) -> HandMaker | None:
        if day_of(table) is None:
            return None
        return partial(screens.finish_screen, await self._finish(table, guild_id))

    async def _finish(self, table: Table, guild_id: int | None) -> Finish:
        """Gather what follows an attempt, with the board of the server where it is looked at."""
        day, person = day_of(table) or 0, table.players[0]
        par, card = await self.dealer.par_of(day), None
        if table.status is Status.FINISHED:
            card = card_of(scores_at(table), scores_at(par))
        played = (result.day for result in await self.store.results_of(person))
        streak = days.streaks(played, self.lost.days).get(day, 0)
        friends = await self.store.board(guild_id, day, _TO_REPLAY, person) if guild_id else []
        begun_elsewhere = guild_id not in (None, table.guild_id)
        return Finish(day, days.day_at(now()), card, streak, begun_elsewhere, par.id, friends)
