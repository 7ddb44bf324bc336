"""Kobayakawa's events, in words."""

from bot.gamekit.briefing import Briefing, scores
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences, small
from bot.messages.language import Language
from engines.events import Deed, Event, last_of
from engines.kobayakawa import events
from engines.kobayakawa.board import Board
from engines.kobayakawa.showdown import strengths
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
    return Briefing(
        say("Kobayakawa, round {round} of {rounds}", round=board.round, rounds=board.rounds),
        scores(scene, board.kamons, reader, own),
        news,
    )


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, name = scene.say, scene.name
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
            return say("{name} drew, and discarded {card}.", name=name(seat), card=card)
        case events.Replaced(seat, old, new):
            return say("{name} replaced {old} with {new}.", name=name(seat), old=old, new=new)
        case events.Fought(seat, bid):
            return say(
                "{name} fought for {n} kamon.",
                "{name} fought for {n} kamons.",
                name=name(seat),
                n=bid,
            )
        case events.Passed(seat):
            return say("{name} passed.", name=name(seat))
        case events.RoundWon():
            return _round_won(event, scene)
        case events.WentOut(seat):
            return say("**{name} is out** of kamons.", name=name(seat))
    return None


def arithmetic(win: events.RoundWon) -> Phrase:
    """Explain a showdown, as in "9 + 8 = 17 beats 15": the winner, runner-up and lowest card."""
    values = strengths(win.shown, win.kobayakawa)
    sums = {
        seat: (value, str(card) if value == card else f"{card} + {win.kobayakawa} = {value}")
        for (seat, card), value in zip(win.shown, values, strict=True)
    }
    best, winning = sums.pop(win.winner)
    second, losing = max(sums.values())
    also = next((text for _, text in sums.values() if "+" in text and text != losing), None)
    if best == second:
        return Phrase(
            "**{winning} ties {losing}**, and the earlier player wins a tie.",
            winning=winning,
            losing=losing,
        )
    return Phrase(
        "**{winning} beats {losing}**.", winning=winning, losing=[losing, also] if also else losing
    )


def _round_won(win: events.RoundWon, scene: Scene[View]) -> str:
    say = scene.say
    won = say(
        "**{name} won round {round}** and {n} kamon.",
        "**{name} won round {round}** and {n} kamons.",
        name=scene.name(win.winner),
        round=win.round,
        n=win.pot,
    )
    if not win.shown:
        return lines(won, say("Nobody else fought."))
    cards = [f"{scene.name(seat)} {card}" for seat, card in win.shown]
    return lines(won, say(arithmetic(win)), small(say("Shown: {cards}", cards=cards)))
