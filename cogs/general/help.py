"""`/help`, which is the home screen, and a page for each game."""

from collections.abc import Sequence
from functools import partial
from math import inf

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.delivery import replies
from bot.gamekit.presenter import AnyPresenter
from bot.interactions import opening
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.messages.actions import Action, Verb, a_text, no_payload
from bot.messages.blocks import Button, Buttons, Choice, Menu, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens.learning import OPEN_TABLE, learn_action
from bot.screens.parts import Offer, rules_button, seat_range
from bot.services import now
from bot.tables import lobby
from cogs.general.games import GAMES_PAGE
from cogs.general.open_tables import TABLES_PAGE
from cogs.general.settings import SETTINGS
from engines.phrases import Phrase

HOME = Verb("home", no_payload)
OPEN_BELOW = Verb("below", a_text)  # with an action, whose answer leaves the home screen standing
GAME_PAGE = Verb("about", a_text)  # these two with the game's id
PLAY_COMPUTERS = Verb("solo", a_text)

_DOUBLE_TAP_SECONDS = 3


class Help(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        self._just_dealt = TTLCache[tuple[int, str], None](inf, _DOUBLE_TAP_SECONDS, now)

    @app_commands.command(name="help", description="See the games, and how to play them here")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.bot.run_command(interaction, self.go_home)

    @handles(OPEN_BELOW)
    async def open_below(self, click: Click, text: str) -> None:
        await replies.quietly(click.interaction)
        await self.bot.routes.handler_of(Action.parse(text))(click)

    @handles(GAME_PAGE)
    async def show_game(self, click: Click, game_id: str) -> None:
        await click.answer(await click.draw(game_page, click.presenter(game_id)))

    @handles(PLAY_COMPUTERS)
    async def play_computers(self, click: Click, game_id: str) -> None:
        if (click.user_id, game_id) in self._just_dealt:
            await replies.quietly(click.interaction)
            return
        self._just_dealt[click.user_id, game_id] = None
        start = partial(lobby.against_computers, user_id=click.user_id)
        request = opening.LobbyRequest(click.presenter(game_id), start)
        await opening.open_lobby(click, request)

    @handles(HOME)
    async def go_home(self, click: Click) -> None:
        hooks = self.services.hooks
        of_server = [
            Offer(Phrase("Open tables"), TABLES_PAGE(0)),
            *hooks.server_button,
        ]
        places = [
            Offer(Phrase("Your games", context="those being played"), GAMES_PAGE(0)),
            *(of_server if click.guild_id else []),
            *(hook(click.user_id) for hook in hooks.home_button),
            Offer(Phrase("Settings"), SETTINGS()),
        ]
        presenters = list(click.presenters.values())
        await click.answer(home_screen(presenters, hooks.play_button, places, click.say))


def home_screen(
    presenters: Sequence[AnyPresenter],
    featured: Sequence[Offer],
    places: Sequence[Offer],
    say: Language,
) -> Screen:
    introduction = say(
        "Tabletop games, at your own pace. You are pinged when it is your turn, and **Play** shows "
        "your hand to you alone."
    )
    pages = [
        Choice(p.title, GAME_PAGE(p.game_id), f"{seat_range(p)} · {say(p.length)}")
        for p in presenters
    ]
    commands = say(
        "There are also `/stats`, `/leaderboard`, `/tournament`, `/away`, `/privacy` and, "
        "for the server's managers, `/setup`."
    )
    return Screen(
        [
            lines("## Kamon", introduction),
            say("🤖 **Play the computers now**"),
            Buttons(
                [
                    *(offer.button(say, Tone.GOOD) for offer in featured),
                    *(Button(p.title, PLAY_COMPUTERS(p.game_id), Tone.MAIN) for p in presenters),
                ]
            ),
            say("👥 **Play with friends, or learn**"),
            Menu(say("Choose a game"), pages),
            Buttons([Button(say(p.label), OPEN_BELOW(str(p.action))) for p in places]),
            small(commands),
        ],
    )


def game_page(presenter: AnyPresenter) -> Screen:
    say, game_id = presenter.say, presenter.game_id
    facts = f"{seat_range(presenter)} · {say(presenter.length)} · `/{game_id} start`"
    playing = [
        Button(say("Open a table"), OPEN_TABLE(game_id), Tone.MAIN),
        Button(say("Play the computers"), PLAY_COMPUTERS(game_id)),
    ]
    reading = [Button(say("Learn"), learn_action(presenter)), rules_button(presenter)]
    return Screen(
        [
            presenter.cover(),
            lines(say(presenter.pitch), small(facts)),
            Buttons(playing),
            Buttons([*reading, Button(say("Back"), HOME())]),
        ],
    )
