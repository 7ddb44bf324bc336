"""Games end by random mixes of leaving, removal, deletion, expiry and restore."""

import re
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from bot.cli.backup import backup
from bot.tables import presence
from cogs.standings.ratings import rated
from data.records import Ending, Mover, Status
from engines.thinking import Level
from tests.support.league import League
from tests.support.messages import control, labels, text
from tests.support.sitting import MODERATOR, NAMES, PEOPLE, Sitting
from tests.support.ways_out import WAYS_OUT


def mishap(sitting, rng, gone):
    """One random event. `gone` has leavers by their first leaving, and their names unless back."""
    table, person = sitting.table, rng.choice(PEOPLE)
    kind = rng.choice([*WAYS_OUT, *["turn"] * 6, "press", "sit", "sleep", "expire", "moderate"])
    if kind in WAYS_OUT and person.id in table.people and (kind != "ending" or rng.random() < 0.3):
        sitting.press(person)
        gone[person] = person.name if kind != "deleting" else "Former player"
        sitting.do(WAYS_OUT[kind], person)
    elif kind == "sit" and table.leavers and person.id not in (*table.people, *table.removed):
        own = [leaver for leaver in table.leavers if leaver.person == person.id]
        seat = (own or table.leavers)[0].seat
        if table.leaver_of(seat) and not person.among([*table.erased, *table.removed]):
            sitting.do(presence.take_over, person, seat)
            gone.update({person: None} if person in gone else {})
    elif kind == "turn" and sitting.awaited:
        sitting.turn()
    elif kind == "press":
        sitting.press(person)
    elif kind in ("sleep", "expire") and rng.random() < 0.4:
        sitting.wait(hours=13 if kind == "sleep" else 40 * 24)
    elif kind == "moderate" and rng.random() < 0.2:
        sitting.do(presence.end, MODERATOR, moderator=True)


def test_nobody_gets_a_better_place_by_leaving_and_nobody_gains_without_moving(game):
    endings = Counter()
    for number in range(150):
        rng, leavers = Random(number), {}
        seats = rng.choice(game.player_counts)
        people = rng.randint(1, seats)
        sitting = Sitting.started(
            game, people, computers=seats - people, deal=number, level=Level.EASY
        )
        while sitting.table.is_open:
            mishap(sitting, rng, leavers)
        table, gone = sitting.table, list(filter(None, leavers.values()))
        endings[table.ending] += 1
        left = [o for o in table.result if o.left]
        assert sorted(o.name for o in left) == sorted(gone)
        # Of those who were dealt in, each leaver has a place of their own, and the first the last.
        first = [name for person, name in leavers.items() if name and person.id <= people]
        order = [o for o in reversed(left) if not table.took_over(o)]
        if not any(o.anonymous for o in left):
            assert [o.name for o in order] == first
        assert len({o.place for o in left}) == len(left)
        for one, other in permutations((o for o in table.result if o.place), 2):
            if (one.leaving and not other.leaving) or table.took_over(one) > table.took_over(other):
                assert one.place > other.place
        assert not any(outcome.won for outcome in left)
        dealt = [person.id for person in PEOPLE[:people]]
        own = [(n, m) for n, m in enumerate(table.moves) if m.mover in (Mover.PERSON, Mover.PLAN)]
        earned = {table.holder(move.seat, n) for n, move in own} & set(dealt)
        for outcome in rated(table.result, {})[0]:
            if outcome.person and outcome.person not in earned:
                endings["without moving"] += 1
                assert (outcome.won, (outcome.rating or 0) > 1000) == (False, False)
        assert table.result or not (gone or table.status is Status.FINISHED)
    assert len(endings) == 6


async def end_at_random(club, rng, file):
    """Take the watched table to its end. Returns those who have deleted their data."""
    deleted = []
    for _ in range(4):
        table = await club.stored()
        if not table.is_open:
            break
        member = club.members[rng.choice(table.people)]
        message = await club.post_of(table)
        await club.press(member, message, "Play")
        match rng.choice(["resign", "remove", "delete", "turn", "end", "restore", "expire"]):
            case "resign":
                await club.press(member, await club.press(member, message, "Resign"), "Yes")
            case "remove":
                await club.change(lambda now, gone=member.id: presence.remove(now, gone))
            case "delete":
                await club.forget(member)
                deleted.append(member)
            case "turn" if table.awaited:
                await club.fast_forward(until=member)
            case "end":
                await club.change(lambda now: presence.end(now, MODERATOR, moderator=True))
            case "restore":
                await club.put_back(file)
            case "expire":
                await club.change(lambda now: now.closed(Ending.EXPIRED))
    await club.fast_forward()
    return deleted


async def history_of(club, member):
    page = await club.slash(member, "history")
    pages = [text(page)]
    while "Next" in labels(page) and control(page, "Next").enabled:
        pages.append(text(await club.press(member, page, "Next")))
    return re.findall(r"^\*\*.*\*\* · (.*)$", "\n".join(pages), re.MULTILINE)


@pytest.mark.parametrize("number", range(3))
async def test_every_screen_agrees(club, game, tmp_path, number):
    rng, league, deleted = Random(f"{game.id} {number}"), League(club), []
    await league.start(game, 4, games=3)
    backup(club.settings, file := tmp_path / "backup")
    while running := [table for table in await league.tables() if table.is_open]:
        club.watched = running[0].id
        deleted += await end_at_random(club, rng, file)
    tables, members = await league.tables(), [m for m in league.players if m not in deleted]
    standings = text(await club.press(league.organiser, league.message, "Standings"))
    for member in members:
        own = {t.id: o for t in tables if (o := t.outcome_of(member.id)) and o.place}
        name, games, wins = (
            NAMES[league.players.index(member)],
            len(own),
            sum(o.won for o in own.values()),
        )
        history, stats = await history_of(club, member), text(await club.slash(member, "stats"))
        assert (len(history), history.count("Won")) == (games, wins)
        assert bool(re.search(f"{wins} wins? in {games} games?", stats)) == bool(games)
        scored = [
            o for t in tables if (o := t.outcome_of(member.id)) and (o.place or not o.leaving)
        ]
        won = sum(o.won or o.place is None for o in scored)
        assert re.search(f"{name} · .*\n-# {len(scored)} played · {won} won", standings)
        assert (" · rating " in stats) == any(o.rating for o in own.values())
        for table in (table for table in tables if table.id in own):
            post = text(await club.post_of(table))
            assert bool(re.search(f"{name}[^\n.!]* wins?!", post)) == own[table.id].won
    for one, other in permutations(members[:3], 2):
        pairs = [(t.outcome_of(one.id), t.outcome_of(other.id)) for t in tables]
        signs = Counter(
            (a.place < b.place) - (a.place > b.place)
            for a, b in pairs
            if a and b and a.place and b.place
        )
        record = f"{signs[1]} won, {signs[-1]} lost, {signs[0]} tied" if signs else "not finished"
        assert record in text(await club.slash(one, "stats", member=other))
    for member in deleted:
        assert NAMES[league.players.index(member)] not in standings
        assert await history_of(club, member) == []
