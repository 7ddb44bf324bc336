"""Random play through random faults, watched from the players' side."""

import re
from collections import defaultdict
from datetime import timedelta
from itertools import cycle
from random import Random

import pytest
import simcord

from bot.runtime import jobs
from bot.tables.clock import ALLOWANCES
from data.records import Mover
from engines.catalog import GAMES
from tests.support.club import use
from tests.support.messages import controls, labels, onward, text

PACES = dict(zip(GAMES, cycle(("live", "live", "day", "day"))))


class Witness:
    """Knows when each person was told of a turn only from what reached them."""

    def __init__(self, club, people):
        self.club, self.people = club, people
        self.told = defaultdict(list)  # by table and person: how far the game had got, and when
        self.checked = defaultdict(int)
        self.frozen_seconds = 0
        self.silent, self.called = set(), set()
        self.stand_ins, self.wrongs = 0, []
        club.env.backend.subscribers.append(self.hear)

    def now(self):
        return self.club.env.now().timestamp() - self.frozen_seconds

    def note(self, person, components):
        table_id, moves = re.search(r"k1:(\d+):(\d+):", str(components)).groups()
        self.told[int(table_id), person.id].append((int(moves), self.now()))

    def hear(self, event, message):
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE") or not message.get("content"):
            return
        first = message["content"].partition("\n")[0].lower()
        for name, person in self.people.items():
            direct = int(message["channel_id"]) == person.user.dm_channel.id
            pinged = event == "MESSAGE_CREATE" and (direct or f"<@{person.id}>" in first)
            shown = person in self.silent and f"**{name}** to " in message["content"]
            if shown or (pinged and "your turn" in first):
                self.note(person, message["components"])

    def since_when_told(self, table, person, upto):
        began = max((n + 1 for n in range(upto) if table.moves[n].ends_turn), default=0)
        return min(
            (at for moves, at in self.told[table.id, person] if moves >= began), default=None
        )

    def watch(self, tables):
        after_commit = tables.after_commit
        tables.after_commit = lambda table: (after_commit(table), self.check(table))

    def check(self, table):
        for number in range(self.checked[table.id], len(table.moves)):
            seat, _, mover, *_ = table.moves[number]
            earlier = [m.mover for m in table.moves[:number] if m.seat == seat and m.ends_turn]
            missed = [m for m in earlier if m is not Mover.EXCUSED][-2:]
            if mover is Mover.STAND_IN and missed != [Mover.STAND_IN] * 2:
                self.stand_ins += 1
                told = self.since_when_told(table, table.seats[seat].person, number)
                if told is None or self.now() - told < ALLOWANCES[table.pace].turn - 0.1:
                    self.wrongs.append((table.game_id, number, told and self.now() - told))
            if mover is Mover.EXCUSED and table.id not in self.called:
                self.wrongs.append((table.game_id, number, "nobody called it"))
        self.checked[table.id] = len(table.moves)


class Evening:
    def __init__(self, club, seed):
        self.club, self.rng, self.ids = club, Random(seed), []
        self.people = {"Aiko": club.aiko, "Ben": club.ben, "Cleo": club.cleo}
        self.witness = Witness(club, self.people)
        self.witness.watch(club.services.tables)

    async def tables(self):
        return [await self.club.services.tables.get(table_id) for table_id in self.ids]

    async def open_tables(self):
        """Of each game that has none running."""
        running = {table.game_id for table in await self.tables() if table.is_open}
        for game_id in sorted(PACES.keys() - running):
            game, club = GAMES[game_id], self.club
            await club.lobby(
                game, list(self.people.values())[: game.player_counts[-1]], pace=PACES[game_id]
            )
            self.ids.append((await club.stored()).id)
            await self.click(club.aiko, club.table, "Start")

    async def click(self, person, message, wanted):
        """The answer, if one arrived."""
        if isinstance(wanted, str):
            wanted = next(c for c in controls(message) if c.label == wanted)
        self.club.read(message)
        result = await use(person, simcord.ResponseMessage(self.club.env, message), wanted)
        if not (result.acknowledged and result.response):
            return None
        answer = self.club.env.backend.get_message(result.response.channel_id, result.response.id)
        if "### Your turn" in text(answer):
            self.witness.note(person, answer.components)
        return answer

    def message_of(self, table):
        return next(
            (m for m in reversed(self.club.tables()) if f"k1:{table.id}:" in str(m.components)),
            None,
        )

    async def visit(self):
        table = self.rng.choice(await self.tables())
        message = self.message_of(table)
        if not table.is_open or "Play" not in labels(message):
            return
        if "can call the stand-in" in text(message) and self.rng.random() < 0.5:
            self.witness.called.add(table.id)
            for person in set(table.people) - {table.awaited}:
                member, message = self.club.members[person], self.message_of(table)
                more = "More" in labels(message) and await self.click(member, message, "More")
                if more and "Call the stand-in" in labels(more):
                    await self.click(member, more, "Call the stand-in")
            return
        person = self.club.members[table.awaited or self.rng.choice(table.people)]
        hand = await self.click(person, message, "Play")
        for _ in range(self.rng.choice([0, 9, 9, 9])):
            if hand and (choices := onward(hand)):
                hand = await self.click(person, hand, self.rng.choice(choices))

    async def fault(self):
        club, rng = self.club, self.rng
        match rng.randrange(8):
            case 0:
                club.fail()
            case 1:
                club.fail(rng.choice(["*", "POST", "PATCH", "DELETE"]), "/channels/*")
            case 2:
                club.fail("*", f"/channels/{club.channel.id}/*", 403, 50013)
            case 3:
                club.fail("POST", "/interactions/*", 404, 10062)
            case 4:
                club.fail("POST", f"/channels/{club.ben.user.dm_channel.id}/*", 403, 50007)
            case 5:
                await self.restart(rng.choice([0, 0.1, 30]))
            case 6:
                self.witness.frozen_seconds += 3600 * (hours := rng.choice([0.1, 25]))
                await club.sleep_machine(hours)
            case 7:
                club.set_date(timedelta(hours=rng.choice([0, 0, -3, 1 / 30, 13, 365 * 24])))

    async def restart(self, hours):
        backend = self.club.env.backend
        faults, backend.faults = backend.faults, []  # or it could not log in
        self.witness.frozen_seconds += 3600 * hours
        await self.club.restart(down_for_hours=hours)
        self.witness.watch(self.club.services.tables)
        backend.faults = faults


@pytest.mark.parametrize("seed", range(4))
async def test_no_stand_in_moves_for_someone_untold_and_in_the_end_all_are_told(
    club, monkeypatch, seed
):
    monkeypatch.setattr(jobs, "TRY_LATER_SECONDS", (60,))  # SimCord waits out shorter ones
    evening = Evening(club, seed)
    witness, rng = evening.witness, evening.rng
    await club.slash(club.ben, "settings", pings="dm")
    await club.slash(club.cleo, "settings", pings="off")
    witness.silent.add(club.cleo)
    for _ in range(4):
        await evening.open_tables()
        await club.slash(club.aiko, "settings", quiet_hours="1-8")
        for _ in range(25):
            match rng.randrange(10):
                case 0 | 1:
                    await evening.fault()
                case 2:
                    club.recover()
                case 3 | 4:
                    await club.wait(minutes=rng.choice([1, 2, 4, 10]))
                case _:
                    await evening.visit()
        club.recover()
        await club.slash(club.aiko, "settings", quiet_hours="off")
        await club.wait(hours=3)
        for table in await evening.tables():
            assert not table.blocked
            if table.awaited:
                assert witness.since_when_told(table, table.awaited, len(table.moves)) is not None
        await club.wait(hours=rng.choice([4, 10]))
    assert witness.wrongs == []
    assert witness.stand_ins >= 5
