import json
from copy import deepcopy
from hashlib import sha256

from bot.cli import main
from bot.screens.scenes import scene_at
from engines.catalog import GAMES
from tests.support.games import after
from tests.support.krass_kariert import position
from tests.support.messages import GALLERY, Control, control, labels, parts, text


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
    assert sha256(seed).hexdigest() in text(club.table)
    await club.fast_forward()
    finished, table = deepcopy(club.table), await club.stored()
    assert seed.hex() in text(finished)
    await club.restart()

    log = await whole_log(club, club.dario)
    presenter = club.services.presenters[game.id]
    scene = scene_at(table, None)
    assert all(line in log for event in scene.view.events if (line := presenter.tell(event, scene)))

    replay = await club.press(club.dario, finished, "Replay")
    assert replay.is_ephemeral
    dealt = game.start(len(table.seats), seed, **table.options)
    for seat in range(len(table.seats)):
        assert presenter.open_hand(dealt.view(seat)).words in text(replay)
    charted = any(
        "chart" in gallery["items"][0]["description"] for gallery in parts(replay, GALLERY)
    )
    assert charted == (game.id in ("kobayakawa", "gunkimono"))
    turns = sum(move.ends_turn for move in table.moves)
    for label, turn in (("Next", 1), ("End", turns), ("Back", turns - 1), ("Turn 0", 0)):
        assert (f"After turn {turn} of {turns}" if turn else "The deal") in text(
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
    assert "already open" in text(await club.press(club.aiko, finished, "Rematch"))


async def test_nothing_gives_away_a_running_games_seed(club, game):
    await club.start(game)
    await club.move()
    table, play = await club.stored(), control(club.table, "Play")
    for action in ("record:", "replay:", "replay-at:1", "rematch:"):
        answer = await club.press_late(
            club.aiko, club.table, Control("", play.custom_id.replace("play:", action))
        )
        assert "played to its end" in text(answer)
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
