import re
from copy import deepcopy
from random import Random

import pytest

from bot.errors import Refusal
from bot.gamekit.controls import DRAFT, FORM
from bot.gamekit.scene import Player, Scene
from bot.messages.blocks import Buttons, Menu
from bot.messages.language import ENGLISH, codes, language
from cogs.gunkimono.presenter import GunkimonoPresenter
from cogs.gunkimono.typed import placement_form, read_placement
from engines.catalog import GAMES
from engines.gunkimono.board import Phase
from engines.gunkimono.tiles import TROOPS
from tests.support.games import seed
from tests.support.gunkimono import position
from tests.support.messages import alts, controls, labels, onward, text
from tests.support.screens import without_drawing

GAME = GAMES["gunkimono"]
FIELD = """
    P1. I0   A0 C0
    P0  S0   I0 C0
    A2. I0#1 I0 S0
"""


def placed(typed, say=ENGLISH):
    return read_placement(position(FIELD).view(0), {"squares": typed}, say)


async def clicks(club, hand, *wanted):
    for label in wanted:
        hand = await club.press(club.aiko, hand, label)
    return hand


async def test_an_ordinary_turn_takes_five_clicks_and_shows_nothing_until_the_last(club):
    hand = await club.deal(GAME, position(FIELD))
    table = deepcopy(club.table)
    preview = await clicks(club, hand, "🟨 Spearmen 1 + 🟧 Cavalry 1", "b1", "→ c1")
    assert "Score the **Spearmen + Cavalry**" in text(preview)
    await club.restart()
    summary = await clicks(club, preview, "2 honor + 3 points")
    assert (club.table, (await club.stored()).moves) == (table, ())
    await clicks(club, summary, "Draw from the stack")
    assert [move.notation for move in (await club.stored()).moves] == [
        "place P1C1 b1 c1",
        "score honor points",
        "draw stack",
    ]
    assert club.table.ping_user_ids == [club.ben.id]


async def test_back_retraces_every_step(club):
    hand = await club.deal(GAME, position(FIELD, mine={"honor": (6,) * 5}))
    screens = []
    for label in ("🟨 Spearmen 1", "b1", "→ c1", "3 points", "Spearmen at a1: pays 2", "a2"):
        screens.append(text(hand))
        await clicks(club, hand, label)
    del screens[-1]  # choosing a group and its square is one step
    while screens:
        assert text(await clicks(club, hand, "Back")) == screens.pop()


async def test_the_best_placement_is_first_in_its_menu(club):
    hand = await club.deal(GAME, position(FIELD))
    best = next(choice for choice in controls(hand) if choice.action.startswith("draft:*place"))
    assert best.description.startswith("3+3 points")
    await clicks(club, hand, best, "3 points + 3 points", "Draw")
    assert "Aiko 6" in alts(club.table)


async def test_the_preview_shows_support_income_and_the_banner_warning_but_no_value(club):
    hand = await club.deal(GAME, position(FIELD, "P1C1 A1S1", mine={"honor": (0, 0, 15, 0, 0)}))
    await clicks(club, hand, "🟩 Archers 1", "a1", "→ b1", "Support: small Samurai")
    assert "**small Samurai** as a support" in text(await clicks(club, hand, onward(hand)[-1]))
    await clicks(club, hand, "Back", "Back", "Back", "Back", "🟨 Spearmen 1", "b2", "→ c2")
    assert "Income: Ben **2 → 1**" in text(hand)
    assert "**exhausts Spearmen**" in text(hand)
    assert "worth" not in text(await clicks(club, hand, "1 honor 🚩 + 3 points"))
    assert "Your new banner is worth" in text(await clicks(club, hand, "Draw"))
    assert "worth" not in text(club.table)


async def test_a_typed_placement_survives_a_restart_and_an_illegal_one_says_why(club):
    hand = await club.deal(GAME, position(FIELD))
    assert "b3 has a stronghold" in text(await club.type(club.aiko, hand, "Type", squares="b3 c3"))
    form = await club.open_form(club.aiko, hand, "Type")
    await club.restart()
    await club.aiko.submit_modal(form, {"squares": "B1-C1", "tile": ["P1C1"]})
    assert "3 points + 3 points" in labels(hand)


@pytest.mark.parametrize(
    "typed",
    [
        "b1 c1",
        "B1-C1",
        "b1 east",
        "b1c1",
        " b1, c1 ",
        "b1 to c1",
        "b1 → ",
        "b1 e",
        "ｂ１ ｃ１",
        "ｂ１、ｃ１。",
        "ｂ１ーｃ１",
        "Ｂ１～Ｃ１",
    ],
)
@pytest.mark.parametrize("code", codes())
def test_ways_to_type_a_placement_in_any_language(typed, code):
    assert placed(typed, language(code)) == "*place P1C1 b1 c1"


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("de", "B1 nach rechts", "b1 c1"),
        ("de", "b1 O", "b1 c1"),
        ("de", "b1 und c1", "b1 c1"),
        ("de", "c1 Süden", "c1 c2"),
        ("de", "c2 oben", "c2 c1"),
        ("de", "c1 links", "c1 b1"),
        ("ja", "ｂ１　右", "b1 c1"),
        ("ja", "b1から東へ", "b1 c1"),
        ("ja", "ｂ１とｃ１", "b1 c1"),
        ("ja", "c1の下", "c1 c2"),
        ("ja", "ｃ２うえ", "c2 c1"),
        ("ja", "c1 ひだり", "c1 b1"),
        ("ja", "あ１　ｂ１", "a1 b1"),
    ],
)
def test_a_placement_can_be_typed_in_the_readers_own_words(code, typed, english):
    assert placed(typed, language(code)) == placed(english)


@pytest.mark.parametrize("code", codes())
def test_the_examples_that_a_language_gives_can_be_typed(code):
    say, view = language(code), GAME.start(2, seed(0)).view(0).as_if_my_turn()
    with pytest.raises(Refusal) as refused:
        placed("", say)
    examples = re.findall("`(.+?)`", say(refused.value.reason))
    assert len({read_placement(view, {"squares": typed}, say) for typed in examples}) == 1
    assert all(typed in placement_form(view, "", say).fields[0].example for typed in examples)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type two squares"),
        ("@everyone", "Type two squares"),
        ("z9 a1", "z9 is not on the board, which runs from a1 to d3"),
        ("a0", "not on the board"),
        ("b1 north", "leaves the board"),
        ("d1 east", "leaves the board"),
        ("b1 b1", "do not share an edge"),
        ("c1 b2", "do not share an edge"),
        ("a3 a2", "differ in height by 2"),
        ("d1 d2", "its own kind"),
    ],
)
def test_a_typed_placement_that_fails_says_why(typed, reason):
    with pytest.raises(Refusal, match=reason):
        placed(typed)


def offered(scene, choice):
    presenter = GunkimonoPresenter()
    for block in presenter.hand(scene, presenter.read_draft(scene.view, choice), None):
        if isinstance(block, Buttons):
            yield from (b.action for b in block.buttons if b.enabled and b.label != "Back")
        elif isinstance(block, Menu):
            yield from (option.action for option in block.choices)


@pytest.mark.parametrize("turns", [0, 24, 40])
@without_drawing()
def test_every_legal_move_is_reachable_and_no_other(turns):
    """Walks every placing screen, and the whole rest of one turn."""
    rng, state = Random(0), GAME.start(5, seed(1))
    while turns or state.board.phase is not Phase.PLACE:
        turns -= state.board.phase is Phase.PLACE
        state = state.play(GAME.computer_move(state.view(state.to_move), rng))
    scene = Scene(state.view(state.to_move), tuple(Player(n, "P") for n in range(5)), ENGLISH)
    made = []
    while state.to_move == scene.view.seat:
        reached, seen, waiting = set(), set(), [";".join(made)]
        while waiting:
            for action in offered(scene, waiting.pop()):
                steps = action.detail.removeprefix("*").split(";")
                if (
                    action.word == FORM.word
                    or steps[: len(made)] != made
                    or (*steps, action.word) in seen
                ):
                    continue
                seen.add((*steps, action.word))
                if not steps[-1].startswith(("tile", "group", "honor")):
                    reached.add(steps[len(made)])
                if action.word == DRAFT.word and len(steps) == len(made) + 1:
                    waiting.append(action.detail.removeprefix("*"))
        legal = set(map(str, state.legal_moves()))
        if state.board.phase is Phase.SCORE:  # for an exhausted troop, both choices are one
            outcomes = [
                {state.play(GAME.parse_move(m)).board for m in ms} for ms in (reached, legal)
            ]
            assert outcomes[0] == outcomes[1]
        else:
            assert reached == legal
        move = GAME.computer_move(state.view(state.to_move), rng)
        made.append(str(move))
        state = state.play(move)


async def test_the_whole_position_can_be_read_as_text(club):
    await club.deal(GAME, position(FIELD))
    words = await club.as_text()
    assert "a3 Archers 2^, b3 Infantry stronghold, c3 Infantry 0" in words
    assert "Strongholds: b3." in words


async def test_shortcuts_tell_tiles_apart_and_are_left_by_one_back(club):
    hand = await club.deal(GAME, position(FIELD, "P1C1 P1C2 P2C1"))
    first, shortcuts = text(hand), [c for c in controls(hand) if c.action.startswith("draft:*")]
    assert len({choice.label for choice in shortcuts}) == len(shortcuts) == 25
    assert text(await clicks(club, hand, shortcuts[0], "Back")) == first
    assert "Honor" in labels(hand)


async def test_typed_squares_that_several_tiles_fit_ask_which(club):
    hand = await club.deal(GAME, position(FIELD, "P1C1 P2C1"))
    await club.type(club.aiko, hand, "Type", squares="b1 c1")
    assert {"Spearmen 1 on b1 and Cavalry 1 on c1", "Spearmen 2 on b1 and Cavalry 1 on c1"} < set(
        labels(hand)
    )


async def test_an_exhausted_troop_and_groups_that_pay_nothing_get_no_choices_of_their_own(club):
    mine = {"honor": (6, 6, 16, 6, 6), "banners": ((TROOPS[2], 0),)}
    hand = await club.deal(GAME, position(FIELD, mine=mine))
    await clicks(club, hand, "🟨 Spearmen 1", "b1", "→ c1")
    assert labels(hand) == ["nothing + 3 points", "nothing + 1 honor", "Back"]
    await clicks(club, hand, "nothing")
    assert not [label for label in labels(hand) if "pays 0" in label]
    assert "a3" in labels(await clicks(club, hand, "A lone square"))


async def test_honor_is_a_tap_away_with_numbers_and_banners(club):
    await club.slash(club.aiko, "settings", display="text")
    mine = {"honor": (1, 2, 16, 4, 5), "banners": ((TROOPS[2], 0),)}
    hand = await club.deal(GAME, position(FIELD, mine=mine))
    assert "Cavalry 4 and Samurai 5" in text(await clicks(club, hand, "Honor"))
    assert "Dragon of the Spearmen" in text(hand)
    assert "honor" in alts(await club.more(club.dario))
