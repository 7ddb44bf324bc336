"""The real bot under SimCord, with a server, a channel and people to click."""

import asyncio
import pickle
from contextlib import ExitStack, asynccontextmanager
from copy import deepcopy
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord.actors import _component_interaction

from bot.app import create_bot
from bot.cli.restore import restore
from bot.delivery import reading_time
from bot.delivery.reading_time import TooSoon
from bot.delivery.renderer import Renderer
from bot.errors import Refusal
from bot.runtime.tables import key_of
from bot.settings import Settings
from bot.tables import presence, turns
from cogs.privacy.export import export
from tests.support.games import shortest_options
from tests.support.messages import (
    BUTTON,
    SELECT,
    Control,
    ahead,
    check_limits,
    control,
    controls,
    labels,
    onward,
    parts,
    text,
)
from tests.support.shortcuts import virtual_delays

# The releases' fixtures name the club's server, channel and people by the ids that follow this.
FIRST_ID = 1456074443980800012


class PicklingRenderer(Renderer):
    """Under `kamon run` every screen is made in another process, so all must survive the trip."""

    async def draw(self, *job, **details):
        return await super().draw(_there_and_back, partial(*job, **details))


class InlineRenderer(Renderer):
    """The same without the threads, which cost more than a screen whose picture is not painted."""

    async def draw(self, *job, **details):
        await asyncio.sleep(0)
        return _there_and_back(partial(*job, **details))


def _there_and_back(job):
    try:
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))
    except Refusal as refusal:
        raise pickle.loads(pickle.dumps(refusal)) from None


@asynccontextmanager
async def open_club(database, renderer=PicklingRenderer, **changes):
    # Tests click far faster than people do, and SimCord has no rate limit to stay under.
    settings = Settings(database, **{"clicks_per_second": 9999, "calls_per_second": 9999} | changes)
    env = simcord.Env(create_bot(settings, renderer=renderer()), settle_timeout=30)
    try:
        await env.start()
        club = Club(env, settings, renderer)
        await club.skip_the_offer_of_quiet_hours()
        with club.rigged, virtual_delays(env):
            yield club
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()


async def use(member, message, chosen):
    if chosen.value is None:
        return await member.click(message, custom_id=chosen.custom_id)
    return await member.select(message, [chosen.value], custom_id=chosen.custom_id)


class Club:
    def __init__(self, env, settings, renderer):
        self.env = env
        self.renderer = renderer
        self.settings = settings
        self.database = settings.database
        self.members = {}
        with patch.object(env.backend, "snowflake", count(FIRST_ID).__next__):
            self.guild = env.create_guild()
            self.channel = self.guild.create_text_channel("games")
            self.aiko, self.ben, self.cleo, self.dario = map(
                self.member, ("Aiko", "Ben", "Cleo", "Dario")
            )
        while env.backend.snowflake() < self.dario.id:
            pass
        self.rng = Random(7)
        self.rigged = ExitStack()
        self.watched = None
        self.expects_errors = False
        self.wrong_by = timedelta()
        self.locales = {}

    def member(self, name, **details):
        user = self.env.create_user(f"user{len(self.members)}")
        self.members[user.id] = self.guild.add_member(user, nick=name, **details)
        return self.members[user.id]

    def speak(self, locale, *who):
        """Set the Discord language of these people or the server, or else of all."""
        if not self.locales:
            usual = simcord.interactions.base_payload

            def localised(*given, **named):
                record, payload = usual(*given, **named)
                own = self.locales.get(record.user_id) or self.locales.get(None, "en-US")
                return record, payload | {"locale": own}

            self.rigged.enter_context(patch.object(simcord.interactions, "base_payload", localised))
        self.locales |= dict.fromkeys([each.id for each in who] or [None], locale)
        if not who or self.guild in who:
            self.env.backend.get_guild(self.guild.id).preferred_locale = locale
            self.env.bot.get_guild(self.guild.id).preferred_locale = discord.Locale(locale)

    @property
    def services(self):
        return self.env.bot.services

    @property
    def store(self):
        return self.services.store

    @property
    def tournaments(self):
        return self.env.bot.get_cog("TournamentCog").tournaments

    @property
    def reviews(self):
        return self.env.bot.get_cog("Reviewing").reviews

    @property
    def standings(self):
        return self.env.bot.get_cog("Standings").store

    @property
    def eraser(self):
        return self.env.bot.get_cog("Privacy").eraser

    async def export(self, member):
        with self.env._bot_scope():
            return await export(self.services, member.id)

    async def skip_the_offer_of_quiet_hours(self):
        """For the four regulars. Members who are added later are newcomers."""
        with self.env._bot_scope():
            for member in self.members.values():
                await self.services.preferences.change(member.id, asked=True)

    async def change(self, step):
        """Change the stored table through the service, and let all follow that does."""
        table = await self.stored()
        with self.env._bot_scope():
            await self.services.tables.change(table.id, step)
        await self.env.settle()

    async def wait(self, hours=0, minutes=0, seconds=0):
        await self.env.advance_time(hours * 3600 + minutes * 60 + seconds)

    async def sleep_machine(self, hours):
        """Time passes, and no timer notices until it has."""
        self.env.backend.advance_clock(hours * 3600)
        await self.env.settle()

    def set_date(self, wrong_by):
        """The bot's machine is this far ahead of the real date."""
        utcnow = discord.utils.utcnow
        if not hasattr(utcnow, "side_effect"):
            wrong = patch.object(
                discord.utils, "utcnow", side_effect=lambda: utcnow() + self.wrong_by
            )
            self.rigged.enter_context(wrong)
        self.wrong_by = wrong_by

    def fail(self, method="*", path="*", status=503, code=0):
        self.env.inject_error(method, path, status=status, code=code, times=None)

    def recover(self):
        self.env.backend.faults.clear()

    def health_problem(self):
        with self.env._bot_scope():
            return self.env.bot.health_problem()

    async def restart(self, down_for_hours=0):
        old = self.env.bot
        if down_for_hours:
            await old.services.close()
            await self.wait(down_for_hours)
        await self.env.restart_bot(create_bot(self.settings, renderer=self.renderer()))
        await old.close()

    async def put_back(self, backup, way=restore):
        """Stop the bot, restore its database, and start it."""
        await self.services.close()
        await self.env.bot._database.close()
        with patch.object(discord.utils, "utcnow", return_value=self.env.now()):
            await asyncio.to_thread(way, self.settings, backup)
        await self.restart()

    # What people see

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return sorted(stored.values(), key=lambda message: message.id)

    def public(self, channel=None):
        return [message for message in self.messages(channel) if not message.is_ephemeral]

    def short_pings(self):
        return [m for m in self.public() if labels(m)[:1] == ["Play"] and "### " not in text(m)]

    def tables(self, channel=None):
        return [message for message in self.public(channel) if "### " in text(message)]

    def direct(self, member):
        return self.messages(member.user.dm_channel)

    def private(self, member):
        return [m for m in self.messages() if m.is_ephemeral and m.visible_to(member.id)]

    @property
    def table(self):
        """The newest table's message."""
        return self.tables()[-1]

    def pictures(self, message):
        files = [self.env.backend.cdn.get(file["url"]) for file in message.attachments]
        assert all(files), "a test that looks at pictures must be marked `painted`"
        return files

    async def stored(self):
        """The newest table, unless another is being watched, as the bot holds it."""
        return await self.services.tables.get(self.watched or await self.store.highest_id())

    async def post_of(self, table):
        delivery = await self.services.outbox.get(key_of(table.id))
        return self.env.backend.get_message(delivery.channel_id, delivery.message_id)

    async def store_plan(self, member, text):
        """Give a person a plan in a form that an earlier release stored."""
        await self.change(lambda table: table.with_seat(table.seat_of(member.id), plan=text))
        return await self.hand(member)

    async def movers(self):
        return [move.mover for move in (await self.stored()).moves]

    async def moves_of(self, seat):
        return [move.notation for move in (await self.stored()).moves if move.seat == seat]

    async def awaited(self):
        return self.members.get((await self.stored()).awaited)

    async def other(self):
        """Of Aiko and Ben, the one whose turn it is not."""
        return self.ben if await self.awaited() is self.aiko else self.aiko

    def pings(self, *, ready=False):
        """Everyone whom a post in a channel has pinged so far, in order, a ready lobby's apart."""
        posts = (
            r.json
            for r in self.env.http_requests
            if r.method == "POST"
            and r.path.endswith("/messages")
            and (" is ready. " in r.json["content"]) == ready
        )
        return [int(user) for post in posts for user in post["allowed_mentions"].get("users", ())]

    # What people do

    async def slash(self, member, command, channel=None, /, **options):
        return self._answer(await member.slash(channel or self.channel, command, **options))

    async def press(self, member, message, wanted):
        """Use a control, given by its label or as itself. Returns the message that answers.

        A label that is not in sight is looked for where a person would look.
        """
        found = not isinstance(wanted, str) or any(x.startswith(wanted) for x in labels(message))
        if not found and "More" in labels(message):
            message = await self.press(member, message, "More")
        self.read(message)
        return await self.press_at_once(member, message, wanted)

    async def press_at_once(self, member, message, wanted):
        chosen = control(message, wanted) if isinstance(wanted, str) else wanted
        return self._answer(await use(member, simcord.ResponseMessage(self.env, message), chosen))

    def read(self, message):
        """Take the time that a person needs to read a private message that has just changed."""
        try:
            with self.env._bot_scope():
                self.services.reading_time.require_passed(message.id)
        except TooSoon:
            self.env.backend.advance_clock(reading_time.SECONDS)

    async def press_late(self, member, message, chosen):
        """Use a control that a slow client still shows, or one that it never had."""
        self.read(message)
        data = {"custom_id": chosen.custom_id, "component_type": BUTTON}
        if chosen.value is not None:
            data |= {"component_type": SELECT, "values": [chosen.value]}
        return self._answer(await _component_interaction(member, message, data))

    async def pick(self, member, message, placeholder, *picked):
        """In a menu of channels, roles or people."""
        (menu,) = (part for part in parts(message) if part.get("placeholder") == placeholder)
        shown = simcord.ResponseMessage(self.env, message)
        return self._answer(await member.select(shown, picked, custom_id=menu["custom_id"]))

    async def open_form(self, member, message, label):
        return await member.click(simcord.ResponseMessage(self.env, message), label=label)

    async def type(self, member, message, label, **answers):
        return self._answer(
            await member.submit_modal(await self.open_form(member, message, label), answers)
        )

    def _answer(self, result):
        assert result.acknowledged
        response = result.followups[-1] if result.followups else result.response
        if response is None:
            return None
        message = self.env.backend.get_message(response.channel_id, response.id)
        check_limits(message)
        return message

    async def lobby(self, game, people=None, computers=0, **options):
        host, *guests = people or [self.aiko]
        await self.slash(host, f"{game.id} start", computers=computers)
        for guest in guests:
            await self.press(guest, self.table, "Join")
        for name, value in options.items():
            choice = next(c for c in controls(self.table) if c.action == f"option:{name}={value}")
            await self.press(host, self.table, choice)
        if "Agree" in labels(self.table):
            for guest in guests:
                await self.press(guest, self.table, "Agree")

    async def start(self, game, people=None, computers=None, **options):
        """A short game, with as few computers as it needs unless told."""
        people = people or [self.aiko, self.ben]
        if computers is None:
            computers = max(0, game.player_counts[0] - len(people))
        await self.lobby(game, people, computers, **(shortest_options(game) | options))
        await self.press(people[0], self.table, "Start")

    async def deal(self, game, state, **options):
        """Start a table of people at this position, and open the hand of the one to move."""
        seats = len(state.hands)
        self.rigged.enter_context(patch.object(type(game), "set_up", return_value=state))
        await self.start(game, list(self.members.values())[:seats], **options)
        return await self.hand(await self.awaited())

    async def hand(self, member):
        return await self.press(member, self.table, "Play")

    async def visit(self, member, *wanted):
        """Open the hand, and use these controls one after the other."""
        hand = await self.hand(member)
        for label in wanted:
            hand = await self.press(member, hand, label)
            assert "⚠️" not in text(hand)
        return hand

    def dismiss_hands(self):
        """Nobody is looking any more, so the next ping goes at once."""
        for message in self.messages():
            if message.is_ephemeral:
                self.env.backend.delete_message(self.channel.id, message.id)

    async def more(self, member):
        return await self.press(member, self.table, "More")

    async def as_text(self, member=None):
        return text(await self.press(member or self.dario, self.table, "As text"))

    async def decide_ahead(self, member):
        """Click at random until one more choice has been made, if any is on offer."""
        hand = await self.hand(member)
        while offered := ahead(hand):
            choice = self.rng.choice(offered)
            hand = await self.press(member, hand, choice)
            assert "⚠️" not in text(hand)
            if choice.action.startswith("choose:"):
                break
        return hand

    async def press_old(self, member, action):
        """A button that an earlier release posted, for the game as it stands."""
        table = await self.stored()
        button = Control("", f"k1:{table.id}:{len(table.moves)}:{action}")
        return await self.press_late(member, self.table, button)

    async def ready_to_move(self):
        """The awaited person, their hand as it is now, and a control on it that commits a move."""
        member = await self.awaited()
        hand = await self.hand(member)
        while not (choice := self.rng.choice(onward(hand))).action.startswith("move:"):
            hand = await self.press(member, hand, choice)
        return member, deepcopy(hand), choice

    async def resign(self, member):
        return await self.press(
            member, await self.press(member, self.table, "Resign"), "Yes, resign"
        )

    async def remove(self, member):
        """As a moderator who is not playing."""
        await self.change(lambda table: presence.remove(table, member.id))

    async def forget(self, member):
        question = await self.press(member, await self.slash(member, "privacy"), "Delete my data")
        assert "has been deleted" in text(await self.press(member, question, "Yes"))

    async def turn(self):
        """Play until it is somebody else's turn."""
        member = await self.awaited()
        while await self.awaited() is member:
            await self.move()

    async def go_round(self):
        """Play until every person has made a move."""
        for person in (await self.stored()).people:
            await self.fast_forward(until=self.members[person])
            await self.move()

    async def move(self):
        member, hand, choice = await self.ready_to_move()
        return await self.press(member, hand, choice)

    async def each_phase(self):
        """Skip through the game, stopping at each new kind of decision and at its last move.

        At each stop the caller makes a move, as the person that this yields.
        """
        seen = set()

        def is_worth_a_stop(state, move):
            kind = frozenset(str(m).split()[0] for m in list(state.legal_moves())[-2:])
            new = (kind, state.mid_turn) not in seen
            seen.add((kind, state.mid_turn))
            return new or state.play(move).to_move is None

        while True:
            await self.fast_forward(stop_before=is_worth_a_stop)
            if not (member := await self.awaited()):
                return
            yield member

    async def fast_forward(self, choose=None, until=None, stop_before=None):
        """Play through the table service, for tests that are about what comes afterwards."""
        services, table = self.services, await self.stored()
        try:
            # Holding the messages back saves drawing every one.
            with self.env._bot_scope(), services.answers.at(table.id):
                while self.members.get(table.awaited) not in (None, until):
                    move = (choose or self.rng.choice)(table.state.legal_moves())
                    if stop_before and stop_before(table.state, move):
                        break
                    step = partial(
                        turns.play,
                        user_id=table.awaited,
                        moves_seen=len(table.moves),
                        notations=[str(move)],
                    )
                    await services.tables.change(table.id, step)
                    await services.autoplay.jobs.finished(table.id)
                    table = await self.stored()
        finally:
            await self.env.settle()

    async def play_out(self, after_each_click=None):
        """Click at random to the end. Each person opens their hand once, and then relies on it."""
        hands = {}
        for _ in range(3000):
            member = await self.awaited()
            if member is None:
                return
            if member.id in hands and (choices := onward(hands[member.id])):
                hands[member.id] = await self.press(
                    member, hands[member.id], self.rng.choice(choices)
                )
            else:
                hands[member.id] = await self.hand(member)
            check_limits(self.table)
            if after_each_click:
                await after_each_click()
        raise AssertionError("the game did not end")
