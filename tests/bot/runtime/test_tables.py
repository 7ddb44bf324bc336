"""The table service."""

from dataclasses import dataclass, replace

from bot.tables import notices, turns
from bot.tables.table import Table
from engines import catalog
from engines.catalog import GAMES
from engines.elements import Elements
from tests.support.messages import text


class SecondElements(Elements):
    rules_version = 2

    def set_up(self, players, seed, options):
        return super().set_up(players, seed + b"dealt otherwise", options)


async def test_a_second_rules_version_reaches_new_tables_and_no_others(club, monkeypatch):
    await club.start(GAMES["elements"])
    await club.move()
    old, lesson = await club.stored(), text(await club.slash(club.aiko, "elements learn"))
    monkeypatch.setattr(catalog, "_EDITIONS", (*catalog._EDITIONS, second := SecondElements()))
    monkeypatch.setitem(GAMES, "elements", second)

    await club.start(second)
    await club.restart()
    new = await club.stored()
    assert (new.rules_version, new.state) == (2, second.start(2, new.seed, **new.options))
    assert (await club.services.tables.get(old.id)).state == old.state
    assert text(await club.slash(club.aiko, "elements learn")) == lesson
    await club.press(await club.awaited(), await club.post_of(new), "Play")
    await club.fast_forward()
    assert "Game over" in text(await club.post_of(new))


async def test_whoever_changes_a_table_need_do_no_more(club):
    await club.start(GAMES["kobayakawa"])
    club.dismiss_hands()
    table, other = await club.stored(), await club.other()
    await club.change(lambda now: turns.play(now, table.awaited, len(table.moves), ["replace"]))
    assert club.table.ping_user_ids == [other.id]


async def test_a_field_that_is_not_listed_as_public_never_touches_the_public_message(club):
    @dataclass(frozen=True, kw_only=True)
    class WithSecret(Table):
        secret: str = ""

    await club.lobby(GAMES["elements"])
    before = WithSecret(**vars(await club.stored()))
    assert notices.look_alike(before, replace(before, secret="x"))
    assert not notices.look_alike(before, replace(before, invited=(1,)))
