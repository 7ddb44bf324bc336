import json
import re
from copy import deepcopy
from hashlib import sha256

from bot.cli import main
from bot.screens.scenes import scene_at
from engines.catalog import GAMES
from tests.support import kobayakawa
from tests.support.games import after
from tests.support.krass_kariert import position
from tests.support.messages import Control, alts, control, labels, text


async def whole_log(club, member):
    page = await club.press(member, club.table, "Log")
    pages = [text(page)]
    while "Earlier" in labels(page) and control(page, "Earlier").enabled:
        pages.insert(0, text(await club.press(member, page, "Earlier")))
    return "\n".join(pages)


async def test_a_finished_game_can_be_read_replayed_verified_and_played_again(
    club, game, tmp_path, capsys
):
    await club.start(game, pace="slow")
    seed = (await club.stored()).seed
    assert sha256(seed).hexdigest() in text(await club.press(club.dario, club.table, "Fair deals"))
    await club.fast_forward()
    finished, table = deepcopy(club.table), await club.stored()
    assert seed.hex() in text(await club.press(club.dario, club.table, "Fair deals"))
    assert not re.search("[0-9a-f]{64}", text(finished))
    await club.restart()

    log = await whole_log(club, club.dario)
    presenter = club.services.presenters[game.id]
    scene = scene_at(table, None, presenter.say)
    assert all(line in log for event in scene.view.events if (line := presenter.tell(event, scene)))

    replay = await club.press(club.dario, finished, "Replay")
    assert replay.is_ephemeral
    dealt = game.start(len(table.seats), seed, **table.options)
    for seat in range(len(table.seats)):
        assert presenter.open_hand(dealt.view(seat)).words in alts(replay)
    assert ("Chart" in labels(replay)) == (presenter.tally(scene.view) is not None)
    if "Chart" in labels(replay):
        assert "chart" in alts(await club.press(club.dario, replay, "Chart"))
        await club.press(club.dario, replay, "Back")
    turns = sum(move.ends_turn for move in table.moves)
    for label, turn in (("Next", 1), ("End", turns), ("Back", turns - 1), ("The deal", 0)):
        assert (f"Turn {turn} of {turns}" if turn else "The deal") in text(
            await club.press(club.dario, replay, label)
        )

    (record,) = club.pictures(await club.press(club.dario, finished, "Record"))
    assert json.loads(record)["seed"] == seed.hex()
    (tmp_path / "record.json").write_bytes(record)
    assert main(["verify", str(tmp_path / "record.json")]) == 0
    assert sha256(seed).hexdigest() in capsys.readouterr().out

    assert "Only its players" in text(await club.press(club.dario, finished, "Rematch"))
    lobby = await club.press(club.ben, finished, "Rematch")
    again = await club.stored()
    assert (again.options, again.pace, again.computers) == (table.options, "slow", table.computers)
    assert (again.people, lobby.ping_user_ids, again.seed == seed) == (
        [club.ben.id],
        [club.aiko.id],
        False,
    )
    for _ in range(2):
        assert "### Your" in text(await club.press(club.aiko, finished, "Rematch"))
    assert (await club.stored()).people == [club.ben.id, club.aiko.id]


async def test_nothing_gives_away_a_running_games_seed(club, game):
    await club.start(game)
    await club.move()
    table, play = await club.stored(), control(club.table, "Play")
    for action in ("record:", "replay:", "replay-at:1", "rematch:"):
        answer = await club.press_late(
            club.aiko, club.table, Control("", play.custom_id.replace("play:", action))
        )
        assert "only for a game that has" in text(answer)
    (export,) = club.pictures(
        await club.press(club.aiko, await club.slash(club.aiko, "privacy"), "Send me")
    )
    assert json.loads(export)["tables"][0]["name"] == "Aiko"
    assert b"moves" not in export
    assert table.seed.hex() not in export.decode() + repr(club.env.http_requests)


async def test_the_log_tells_a_secret_only_to_its_owner(club):

    game = GAMES["krass-kariert"]
    await club.deal(
        game,
        after(
            position("Draw 1", "Stop 2", "3", pile="11 5 6"),
            game,
            "play Draw at 1",
            "play Stop at 1",
        ),
    )
    told = [
        "You drew 11" in await whole_log(club, member)
        for member in (club.aiko, club.ben, club.dario)
    ]
    assert told == [False, True, False]


async def test_after_a_take_over_earlier_moves_stay_with_whoever_made_them(club):
    await club.deal(GAMES["kobayakawa"], kobayakawa.position())
    await club.visit(club.aiko, "Draw", "Discard 3")
    await club.resign(club.aiko)
    await club.press(club.dario, club.table, "Take over Aiko")
    assert "Aiko drew, and discarded 3." in text(club.table)
    await club.fast_forward(lambda moves: moves[-1])
    log = await whole_log(club, club.dario)
    assert "Aiko drew, and discarded 3.\n**You took over Aiko's seat.**\nBen replaced" in log
    assert ("You passed" in log, "You drew 3" in log, log.count("Aiko")) == (True, False, 2)
    replay = await club.press(club.ben, club.table, "Replay")
    assert "Aiko: 9" in alts(replay)
    assert "Dario took over" in text(await club.press(club.ben, replay, "Next"))
    assert "took over" not in text(await club.press(club.ben, replay, "Next"))
    menu = await club.slash(club.aiko, "privacy")
    await club.press(club.aiko, await club.press(club.aiko, menu, "Delete my data"), "Yes, delete")
    assert "Aiko" not in await whole_log(club, club.dario)


async def test_what_a_computer_played_between_two_holders_belongs_to_neither(club):
    await club.deal(GAMES["kobayakawa"], kobayakawa.position())
    await club.resign(club.aiko)
    await club.press(club.dario, club.table, "Take over Aiko")
    assert re.search(
        r"Crane took over Aiko's seat.*\nCrane (drew|replaced).*\n.*Dario took over",
        await whole_log(club, club.ben),
    )
