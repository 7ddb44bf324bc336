import re

from engines.catalog import GAMES
from tests.support.messages import control, labels, onward, text

HINT = r"💡 Try \*\*(.+)\*\*\."


async def hinted(club, game):
    await club.start(game, [club.aiko])
    return await club.press(club.aiko, await club.hand(club.aiko), "Hint")


async def test_a_whole_turn_can_be_played_from_one_hint(club, game):
    hand, made = await hinted(club, game), len((await club.stored()).moves)
    names = []
    assert re.search(r"about \d+% of games", text(hand))
    while "Use this move" in labels(hand):
        names.append(re.search(HINT, text(hand))[1])
        hand = await club.press(club.aiko, hand, "Use this move")
    turn = (await club.stored()).moves[made : made + len(names)]
    assert [(move.seat, move.ends_turn) for move in turn] == [
        (0, step == len(names)) for step in range(1, len(names) + 1)
    ]
    assert club.private(club.aiko) == [hand]
    assert ("💡" in text(hand), "Hint" in labels(hand)) == (False, True)
    if game.id == "gunkimono":
        assert re.fullmatch(r"\w+ [12] on .. and \w+ [12] on ..", names[0])
        assert names[-1].startswith("Draw ")


async def test_a_hint_follows_the_players_own_placement_and_can_be_asked_for_halfway(club):
    await club.start(GAMES["gunkimono"], [club.aiko])
    hand = await club.hand(club.aiko)
    await club.press(club.aiko, hand, "Tile")
    own = [c for c in onward(hand) if c.action.startswith("draft:place")][-1]
    hand = await club.press(club.aiko, await club.press(club.aiko, hand, own), "Hint")
    assert control(hand, "Use this move").action.startswith(f"use-step:{own.action[6:]};score ")
    assert re.search(HINT, text(hand))[1] in labels(hand)


async def test_a_hint_stays_while_a_gap_is_chosen(club):
    hand = await hinted(club, GAMES["krass-kariert"])
    while not any(label.startswith("Take") for label in labels(hand)):
        await club.move()
        hand = await club.press(club.aiko, await club.hand(club.aiko), "Hint")
    advice = re.search(HINT, text(hand))[0]
    hand = await club.press(club.aiko, hand, onward(hand)[-1])
    assert ("Where does" in text(hand), advice in text(hand)) == (True, True)


async def test_there_are_no_hints_among_people(club):
    await club.start(GAMES["elements"])
    member = await club.awaited()
    assert "Hint" not in labels(await club.hand(member))
    assert "no hints in a game that counts" in text(await club.press_old(member, "hint:"))
