"""One click or slash command, as its handler sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ParamSpec, cast

import discord

from bot.delivery import components, replies
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.permissions import may_post
from bot.messages.actions import Action, Address, UnknownControl, a_number
from bot.messages.blocks import Form, Post, Screen, in_words
from bot.messages.language import Language
from bot.runtime.hints import Hint
from bot.runtime.outbox import Amendment, as_it_is
from bot.runtime.tables import Step
from bot.screens import dialogs
from bot.screens.hand import Showing, steps_to_hint
from bot.services import Services
from bot.tables.table import Person, Table
from data.records import Pace, Pings, Status
from engines.phrases import Phrase

P = ParamSpec("P")


@dataclass(frozen=True)
class Click:
    services: Services
    interaction: discord.Interaction
    address: Address = field(default_factory=Address)

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, user.display_name, self.services.pseudonyms.of(user.id))

    @property
    def member(self) -> discord.Member:
        """The person as a member of the server, for a control that only a server has."""
        if not isinstance(self.interaction.user, discord.Member):
            raise UnknownControl
        return self.interaction.user

    @property
    def guild_id(self) -> int | None:
        return self.interaction.guild_id

    @property
    def presenters(self) -> dict[str, AnyPresenter]:
        return {game_id: self.presenter(game_id) for game_id in self.services.presenters}

    @property
    def say(self) -> Language:
        return language_of(self.interaction)

    @property
    def answers(self) -> dict[str, str]:
        """The answers in the form that this click submits."""
        return components.answers_in(self.interaction.data or {})

    @property
    def picked(self) -> tuple[int, ...]:
        """The ids that were chosen in a Picker."""
        values = cast("dict[str, Any]", self.interaction.data or {}).get("values", ())
        return tuple(a_number(value)[0] for value in values)

    @property
    def picked_people(self) -> list[Person]:
        """The people who were chosen in a Picker. Raises Refusal if one of them is a bot."""
        resolved = cast("dict[str, Any]", self.interaction.data or {}).get("resolved", {})
        people = []
        for user_id in self.picked:
            if (user := resolved.get("users", {}).get(str(user_id))) is None:
                raise UnknownControl
            if user.get("bot"):
                raise Refusal("Bots cannot be invited. Press Add computer to play against Kamon.")
            nick = resolved.get("members", {}).get(str(user_id), {}).get("nick")
            name = nick or user.get("global_name") or user["username"]
            people.append(Person(user_id, name, self.services.pseudonyms.of(user_id)))
        return people

    async def moderates(self, table: Table) -> bool:
        """True for a moderator of the table's channel who has no stake in it through a feature."""
        here = self.interaction.channel_id == table.channel_id and not table.terms.private
        if not (here and self.interaction.permissions.manage_messages):
            return False
        return not any([await hook(table, self.person) for hook in self.services.hooks.has_a_stake])

    def presenter(self, game_id: str) -> AnyPresenter:
        try:
            return self.services.presenters[game_id].speaking(self.say)
        except KeyError:
            raise UnknownControl from None

    async def table(self) -> Table:
        return await self.services.tables.get(self.address.table_id)

    async def awaited_is_asleep(self, table: Table) -> bool:
        conditions = await self.services.tables.conditions(table)
        return bool(table.awaited and conditions.asleep_until(table, table.awaited))

    def require_time_to_read(self) -> None:
        """Refuse a click that decides something, if its screen has only just changed."""
        if self.interaction.message:
            self.services.reading_time.require_passed(self.interaction.message.id)

    async def change(self, step: Step, amend: Amendment = as_it_is) -> Table:
        self.require_time_to_read()
        return await self.services.tables.change(self.address.table_id, step, amend)

    async def draw(self, make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Screen:
        return await self.services.renderer.draw(make, *args, **kwargs)

    async def answer(self, screen: Screen, *, anew: bool = False) -> None:
        """Show a private screen, in the display that its reader has chosen."""
        preferences = await self.services.preferences.of(self.user_id)
        screen = in_words(screen) if preferences.text_display else screen
        message_id = await replies.privately(self.interaction, screen, anew=anew)
        self.services.reading_time.shown(message_id, screen)

    async def post(self, post: Post) -> None:
        """Answer for all to see, on behalf of someone who may write here."""
        if self.guild_id and not may_post(self.interaction, self.interaction.permissions):
            raise Refusal("You can only post it in a channel where you may send messages.")
        if await replies.publicly(self.interaction, post) is None:
            raise Refusal("That took too long, so nothing was posted. Press it again.")

    async def announce_company(self, pace: Pace) -> None:
        """Tell the features that others may come to wait for the clicker, at this pace."""
        for hook in self.services.hooks.company:
            await hook(self.interaction, pace)

    async def announce_seated(self, table: Table) -> None:
        """Follow up the answer to someone who has taken a seat."""
        if table.status is Status.LOBBY and (table.timed or table.invited):
            await self.announce_company(table.pace)  # later it would bury their first hand
        thread, preferences = self.interaction.channel, self.services.preferences
        never_mentioned = (await preferences.of(self.user_id)).pings is not Pings.CHANNEL
        if never_mentioned and isinstance(thread, discord.Thread) and thread.id == table.channel_id:
            await self.services.threads.add(thread, self.user_id)

    async def tell(self, news: Phrase, *, anew: bool = False) -> None:
        await self.answer(dialogs.notice(self.say(news)), anew=anew)

    async def open_form(self, form: Form, on_submit: Action) -> None:
        modal = components.as_modal(form, self.address.custom_id(on_submit))
        if not await replies.with_form(self.interaction, modal):
            raise Refusal("That took too long, so the form could not open. Press it again.")

    async def show_hand(
        self,
        table: Table,
        *,
        draft: str = "",
        notice: Phrase | None = None,
        moved_on: bool = False,
        anew: bool = False,
    ) -> None:
        table = await self.services.autoplay.answered(table)
        hinted = not notice and self.services.hints.asked_for(table)
        hint = await self.hint(table, draft) if hinted else None
        await self.services.open_hands.show(
            self.interaction, table, Showing(draft, notice, hint), anew=anew, moved_on=moved_on
        )

    async def hint(self, table: Table, draft: str) -> Hint | None:
        if table.awaited != self.user_id:
            return None
        steps = steps_to_hint(self.presenter(table.game_id), table.view(table.to_move), draft)
        return None if steps is None else await self.services.hints.next_move(table, steps)
