"""Faults that are put into the bot on purpose, to show that the harness notices them."""

import asyncio
from random import Random

from bot.cli.health import pulse_file
from bot.delivery import components
from bot.delivery.traffic import Permits
from bot.errors import Refusal
from bot.interactions.in_progress import Throttle
from bot.settings import Settings
from bot.tables import turns
from data import maintenance
from data.outbox import OutboxStore
from data.store import Store


def answers_before_the_commit():
    save = Store.save

    async def save_soon(*arguments):
        asyncio.get_running_loop().call_later(0.1, lambda: asyncio.create_task(save(*arguments)))

    Store.save = save_soon


def no_ping_after_a_crash():
    async def nothing(*_):
        return []

    if pulse_file(Settings.load().database).exists():
        OutboxStore.owed = nothing


def no_stale_button_guard():
    guard = turns.require_turn
    turns.require_turn = lambda table, user_id, _: guard(table, user_id, len(table.moves))


def refuses_one_click_in_twenty():
    rng = Random(0)

    def admit(*_):
        if rng.random() < 0.05:
            raise Refusal("Not just now.")

    Throttle.admit = admit


def drops_nine_pings_in_ten():
    rng, only = Random(0), components._only
    components._only = lambda people, role=None: only(people if rng.random() < 0.1 else ())


def ignores_the_global_limit():
    async def take(_):
        pass

    Permits.take = take


def backups_are_not_checked():
    maintenance.require_sound = lambda *_: None
