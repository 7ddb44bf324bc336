"""One pass over every screen of a game in a language, which several tests share."""

from functools import partial
from typing import NamedTuple

from bot.messages.language import language
from bot.screens.rules import rules_screen
from tests.support import gallery, phone
from tests.support.languages import watched_lettering
from tests.support.screens import controls_of, presenter_of
from tests.support.shortcuts import made_once

PEOPLE = [10**18 + number for number in range(6)]


class Survey(NamedTuple):
    tallest: dict  # the screen of each kind, painted, that the bot estimates to be tallest
    controls: list
    clipped: set
    collisions: set


def screens_of(game, say):
    """Each kind's name, and a function that makes the screen: a full table, lesson and rules."""
    presenter = presenter_of(game.id).speaking(say)
    yield from gallery.whole_game(game, PEOPLE[: game.player_counts[-1]], say=say)
    yield from gallery.lesson(game, say)
    for page in range(len(presenter.rules)):
        yield "rules", gallery.Maker(rules_screen, presenter, page)


def survey(game, code, folder):
    return made_once(folder / f"survey-{game.id}-{code}", partial(_surveyed, game, code))


def _surveyed(game, code):
    heights, tallest, controls = {}, {}, []
    with watched_lettering(game) as lettering:
        for kind, make in screens_of(game, language(code)):
            controls += controls_of(make.screen)
            if (height := phone.height(make.screen)) >= heights.get(kind, 0):
                heights[kind], tallest[kind] = height, make
    del tallest["rules"]  # which may scroll
    painted = {kind: make() for kind, make in tallest.items()}
    return Survey(painted, controls, lettering.clipped, lettering.collisions)
