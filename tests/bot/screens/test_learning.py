import re

import pytest

from bot.messages.blocks import Buttons
from bot.messages.language import codes, language
from tests.support import gallery
from tests.support.messages import controls, labels, text
from tests.support.screens import controls_of, without_drawing


async def test_the_lesson_has_one_way_on_at_each_step_stores_nothing_and_starts_a_real_game(
    club, game
):
    screen, steps = await club.slash(club.aiko, f"{game.id} learn"), 0
    while "Start a real game" not in labels(screen):
        assert screen.is_ephemeral
        assert screen.attachments
        (onward,) = (c for c in controls(screen) if c.enabled and c.label != "Previous step")
        if pressed := re.search(r"Press \*\*(.+?)\*\*", text(screen)):
            assert pressed[1] == onward.label
        await club.restart()
        await club.press(club.aiko, screen, onward)
        steps += 1
    assert steps >= 5
    assert await club.store.highest_id() == 0
    assert not club.public()
    await club.press(club.aiko, screen, "Start a real game")
    assert "Join" in labels(club.table)


async def test_a_tables_rules_show_its_options_on_every_page(club, game):
    await club.start(game, pace="slow")
    page = await club.press(club.dario, club.table, "Rules")
    await club.press(club.dario, page, "Our rulings")
    assert "Slow: 72 hours" in text(page)
    assert text(page).split("At this table")[1].count("\n- ") == 1 + len(game.options)
    assert "anyone can see all of its hands" in text(page)


async def test_a_first_game_gives_its_goal_and_a_lesson_that_leads_back(club, game):
    goal = club.services.presenters[game.id].objective.english
    await club.start(game, [club.aiko])
    hand = await club.hand(club.aiko)
    assert (goal in text(hand), club.private(club.aiko)) == (True, [hand])
    lesson = await club.press(club.aiko, hand, "Learn")
    (step,) = (c for c in controls(lesson) if c.action.startswith("learn:"))
    assert "Step 2" in text(await club.press(club.aiko, lesson, step))
    assert "### Your turn" in text(await club.press(club.aiko, lesson, "Back to my game"))
    assert club.private(club.aiko) == [lesson]
    await club.fast_forward()
    await club.start(game, [club.aiko])
    hand = await club.hand(club.aiko)
    assert (goal in text(hand), "Learn" in labels(hand)) == (False, False)


@pytest.mark.parametrize("code", codes())
@without_drawing()
def test_a_lesson_names_no_button_that_it_does_not_show(game, code):
    say = language(code)
    named = {
        c.label
        for _, make in gallery.whole_game(game, range(1, 4)[: game.player_counts[0]], say=say)
        for c in controls_of(make.screen)
    }
    for _, make in gallery.lesson(game, say):
        rows = [block.buttons for block in make.screen.blocks if isinstance(block, Buttons)]
        (tip,) = (block for block in make.screen.blocks if str(block).startswith("🎓"))
        bold = set(re.findall(r"\*\*(.+?)\*\*", tip)) - {say("Draw", context="the card")}
        assert bold & named <= {button.label for row in rows for button in row}, tip
