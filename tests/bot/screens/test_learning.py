import re

from tests.support.messages import controls, labels, text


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
