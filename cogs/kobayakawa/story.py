"""Kobayakawa's events, in words."""

from bot.gamekit.briefing import Briefing, scores
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences
from bot.messages.language import Language
from cogs.kobayakawa import showdown
from engines.events import Deed, Event, last_index, last_of
from engines.kobayakawa import events
from engines.kobayakawa.board import Board
from engines.kobayakawa.view import View
from engines.phrases import Phrase

KAMONS = Phrase("{n} kamon", "{n} kamons")


def stage(board: Board, say: Language) -> str:
    return say("Round {round} of {rounds}", round=board.round, rounds=board.rounds)


def briefing(scene: Scene[View], reader: int | None) -> Briefing:
    board, say, news = scene.view.board, scene.say, ""
    match last_of(scene.view.events, (Deed, events.RoundWon)):
        case events.RoundWon(number, winner) if winner == reader:
            news = say("You won round {round}!", round=number)
        case events.Replaced(seat, _, card) if seat != reader:
            news = say(
                "{name} replaced the Kobayakawa with {card}.", name=scene.name(seat), card=card
            )
    own = Phrase("You have {n} kamon, {name} {score}.", "You have {n} kamons, {name} {score}.")
    game = (
        say("Kobayakawa, round {round} of {rounds}", round=board.round, rounds=board.rounds)
        if board.rounds_to_come
        else say("Kobayakawa, double last round")
    )
    return Briefing(game, scores(scene, board.kamons, reader, own), news)


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, about = scene.say, scene.about
    match event:
        case events.RoundBegan(number, card):
            double = say("Stakes are doubled.") if number == scene.view.board.rounds else None
            return sentences(
                say("Round {round}: Kobayakawa {card}.", round=number, card=card), double
            )
        case events.Dealt(_, card):
            return Aside(say("You were dealt {card}", card=card))
        case events.Received(_, card):
            return say("You drew {card}.", card=card)
        case events.Discarded(seat, card):
            return about(
                seat, "{name} drew, and discarded {card}.", "You discarded {card}.", card=card
            )
        case events.Replaced(seat, old, new):
            return about(
                seat,
                "{name} replaced {old} with {new}.",
                "You replaced {old} with {new}.",
                old=old,
                new=new,
            )
        case events.Fought(seat):
            return about(seat, "{name} chose to fight.", "You chose to fight.")
        case events.Passed(seat):
            return about(seat, "{name} passed.", "You passed.")
        case events.RoundWon():
            return showdown.words(scene, event)
        case events.WentOut(seat):
            return about(seat, "**{name} is out** of kamons.", "**You are out** of kamons.")
    return None


def sum_up(scene: Scene[View], index: int) -> str | None:
    every = scene.view.events
    match event := every[index]:
        case events.Fought() | events.Passed() if index < last_index(every, events.RoundWon):
            return None  # the showdown has who fought
        case events.RoundWon():
            gone = (tell(events.WentOut(seat), scene) for seat in showdown.gone_out(every, event))
            return lines(tell(event, scene), sentences(*gone))
    return tell(event, scene)
