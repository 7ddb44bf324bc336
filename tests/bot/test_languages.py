"""Every text in every language."""

import re
from random import Random

import pytest

from bot.locales.extraction import template
from bot.messages.blocks import Buttons
from bot.messages.language import codes, language
from bot.screens.learning import lesson_screen
from data.standings import Rating
from engines.catalog import GAMES
from engines.contract import IllegalMove
from tests.support import club_gallery, gallery
from tests.support.games import random_game, shortest_options
from tests.support.languages import (
    PSEUDO,
    languages_in,
    untranslated,
    watched_lettering,
    words_of,
    write_pseudo_language,
)
from tests.support.messages import alts, check_limits, controls, parts, text
from tests.support.screens import presenter_of
from tests.support.survey import screens_of, survey

DESIGNERS = [presenter_of(game_id).designer for game_id in GAMES]
MEMBERS = "Aiko", "Ben", "Cleo", "Dario", "Manager", "Cup"


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    write_pseudo_language(template(), folder := tmp_path_factory.mktemp("locales"))
    return folder


@pytest.fixture
def pseudo(pseudo_folder):
    with languages_in(pseudo_folder):
        yield language(PSEUDO)


def test_no_screen_or_picture_of_a_whole_game_has_untranslated_text(game, pseudo):
    with watched_lettering(game) as lettering:
        texts = {words for _, make in screens_of(game, pseudo) for words in words_of(make.screen)}
    assert min(len(texts), len(lettering.texts)) > 20
    assert untranslated(texts | lettering.texts, [*gallery.NAMES, *DESIGNERS]) == []


def test_no_reason_is_untranslated(game, pseudo):
    presenter, rng, texts, earlier = presenter_of(game.id).speaking(pseudo), Random(0), set(), []
    for number in range(3):
        *played, _ = random_game(game, game.player_counts[-1], number, **shortest_options(game))
        for state, _ in played:
            view, moves = state.view(state.to_move), state.legal_moves()
            earlier.append(rng.choice(moves))
            texts.add(presenter.move_name(view, earlier[-1]))
            if len(moves) > 1:
                texts.add(presenter.reason(view, *rng.sample(moves, 2)))
            for move in rng.choices(earlier, k=5):
                try:
                    state.play(move)
                except IllegalMove as illegal:
                    texts.add(pseudo(illegal.reason))
                    assert str(illegal) == language("en")(illegal.reason)  # noqa: PT017
    assert untranslated(texts, []) == []


@pytest.mark.parametrize("code", sorted(set(codes()) - {"en"}))
def test_the_words_in_pictures_fit_and_labels_are_within_discords_limits(game, code, shared_folder):
    _, offered, clipped, collisions = survey(game, code, shared_folder)
    names = re.compile("|".join(gallery.NAMES))
    assert [words for words in clipped if not names.search(words)] == []
    assert collisions == set()
    assert [c.label for c in offered if len(c.label) > (80 if hasattr(c, "tone") else 100)] == []
    assert [c.label for c in offered if len(getattr(c, "description", "")) > 100] == []


@pytest.mark.parametrize("code", codes())
def test_a_lessons_tip_names_the_button_to_press(game, code):
    presenter = presenter_of(game.id).speaking(language(code))
    for number, step in enumerate(presenter.lesson.steps):
        screen = lesson_screen(presenter, number)
        rows = (block.buttons for block in screen.blocks[:-1] if isinstance(block, Buttons))
        labels = [button.label for row in rows for button in row if button.enabled]
        if labels and "Press **" in str(step.tip):
            assert f"**{labels[0]}**" in presenter.say(step.tip)


async def test_no_screen_of_a_large_club_has_untranslated_text(club, pseudo):
    with watched_lettering(club_gallery.GAME) as lettering:
        screens = dict(club_gallery.screens(club.env.bot.guilds[0], pseudo))
    texts = {words for screen in screens.values() for words in words_of(screen)} | lettering.texts
    names = [*gallery.NAMES, club_gallery.LEAGUE, "von", "Wolkenstein"]
    assert untranslated(texts, names) == []


class Explorer:
    """Uses one control of every kind that it comes across, and keeps all the words that it sees."""

    LAST = (
        "cancel",
        "alone",
        "leave",
        "resign",
        "end",
        "forget",
        "call-off",
        "withdraw",
        "open",
        "drop",
    )

    def __init__(self, club):
        self.club, self.texts, self.used = club, set(), set()

    def read(self):
        for channel in self.club.env.backend.messages.values():
            for message in channel.values():
                check_limits(message)
                self.texts |= {*text(message).splitlines(), alts(message)}
                self.texts |= {w for c in controls(message) for w in (c.label, c.description)}
                self.texts |= {part.get("placeholder") or "" for part in parts(message)}

    async def press(self, member, message, verb):
        chosen = next(c for c in controls(message) if c.action.startswith(f"{verb}:"))
        await self.explore(member, await self.club.press_late(member, message, chosen))

    async def slash(self, member, command, /, **options):
        await self.explore(member, await self.club.slash(member, command, **options))

    async def explore(self, member, message):
        self.read()
        for each in controls(message) if message else ():
            verb = re.sub("^k1:[0-9]+:[0-9]+:", "", each.action).partition(":")[0]
            if each.enabled and verb not in {*self.used, *self.LAST, "quiet?", "form", "menu"}:
                self.used.add(verb)
                await self.explore(member, await self.club.press_late(member, message, each))


async def test_no_command_or_click_of_the_real_bot_brings_untranslated_text(
    club, manager, game, pseudo
):
    club.speak(PSEUDO)
    explorer, aiko, ben = Explorer(club), club.aiko, club.ben
    await club.standings.save(club.guild.id, game.id, [Rating(aiko.id, 25, 3, 4)])
    await explorer.slash(ben, "settings", time_zone="Tokyo", pings="dm")
    computers = game.player_counts[0] - 2
    await club.slash(aiko, f"{game.id} start", length="short", computers=computers, invite=ben)
    await explorer.press(club.cleo, club.table, "leave")
    explorer.used.add("regular-keep")  # which would open a table
    await explorer.slash(club.cleo, "tables")
    explorer.used.clear()
    await explorer.press(ben, club.table, "join")  # the last guest, so the game begins
    await explorer.slash(ben, "games")
    await club.wait(hours=13)
    await explorer.press(club.dario, club.table, "more")
    await club.fast_forward()
    explorer.used -= {"more", "log"}
    explorer.used |= {"review", "rematch", "again"}
    await explorer.explore(aiko, club.table)
    await explorer.press(aiko, club.table, "rematch")
    await explorer.press(aiko, club.table, "cancel")

    options = {
        "leaderboard": {"game": game.id},
        "stats": {"member": aiko},
        "away": {"days": 3},
        "tournament": {"name": "Cup", "game": game.id},
    }
    general = [c.name for c in club.env.bot.tree.get_commands() if c.name not in GAMES]
    for command in (*general, f"{game.id} rules", f"{game.id} learn"):
        who = manager if command == "setup" else ben
        await explorer.slash(who, command, **options.get(command, {}))
    await explorer.explore(ben, next(m for m in club.public() if "Cup" in text(m)))
    await explorer.slash(ben, "settings", quiet_hours="9-22")

    assert {"log", "replay", "record", "export", "enter", "leaders", "setup"} <= explorer.used
    assert untranslated(explorer.texts, [*MEMBERS, *DESIGNERS]) == []
