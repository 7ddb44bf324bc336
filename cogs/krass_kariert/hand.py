"""A player's hand in Krass Kariert, and the screens on which a turn is chosen."""

from dataclasses import replace

from bot.gamekit.controls import Hand, confirming, move, move_or_preview
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Button, Buttons, Tone, lines, small
from cogs.krass_kariert import choices, drafts, gaps, names, pictures, planning
from cogs.krass_kariert.choices import Offer
from cogs.krass_kariert.drafts import Draft, Listing, Naming, Placing, drafting
from engines.krass_kariert.moves import Insert, Move, Play, Reserve
from engines.krass_kariert.naming import card_named
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View

_MOST_NAMED = 9  # readings of an X whose buttons have room for the kind's name


def hand_of(scene: Scene[View], chosen: Draft | None, current: Plan | None) -> Hand:
    view, say = scene.view, scene.say
    plays = choices.distinct(view.hand, drafts.plays(view))
    offers = _offers(scene, plays, current)
    match chosen:
        case Play() | Reserve() | Insert():
            return _preview(scene, chosen)
        case Naming(play):
            return _naming(scene, choices.readings_of(play, plays), play)
        case Placing(card):
            return _placing(scene, card)
        case Listing(kind, leads):
            offers = planning.leads(view, current) if leads else offers
            buttons = (
                choices.one_each([offer for offer in offers if offer.kind is kind], say)
                if kind
                else choices.buttons(offers, lambda k: drafting(view, Listing(k, leads)), say)
            )
            prompt = say("What will you lead, if you win the trick?") if leads else ""
            return Hand(pictures.table(scene), prompt, [Buttons(buttons, 3)])
    if view.drawn is not None:
        return _placing(scene, view.drawn)
    if not view.hand:
        return Hand(pictures.table(scene), say("Your hand is empty."))
    buttons = choices.buttons(offers, lambda kind: drafting(view, Listing(kind)), say)
    if len(buttons) == 1:  # there is no kind to choose
        buttons = choices.one_each(offers, say)
    if planning.leads(view, current):
        buttons.append(Button(say("If I lead…"), drafting(view, Listing(None, leads=True))))
    reserves = [Reserve(card, gaps.best(view.hand, card)) for card in drafts.to_place(view)]
    moves = [
        Buttons(buttons, 5 if len(buttons) <= 5 else min(5, (len(buttons) + 1) // 2)),
        _taking(scene, reserves, current),
    ]
    draws = view.board.trick.draws if view.coming_trick == view.board.trick.number else 0
    stakes = say("Whoever wins this trick must **draw {draws}**.", draws=draws) if draws else ""
    prompt = lines(stakes, _advice(scene, current))
    return Hand(pictures.with_reserves(scene, reserves), prompt, moves)


def _offers(scene: Scene[View], plays: list[Play], current: Plan | None) -> list[Offer]:
    view, offers = scene.view, []
    for play in plays:
        strongest, *others = readings = choices.readings_of(play, plays)
        if play == strongest:
            action = drafting(view, Naming(play)) if others else _making(scene, play)
            planned = bool(current and {*current.plays} & {*readings})
            cards = view.hand[play.start : play.end]
            offers.append(Offer(cards, play.numbers, action, bool(others), planned))
    return offers


def _making(scene: Scene[View], made: Move) -> Action:
    if scene.view.my_turn or isinstance(made, Insert):
        return move_or_preview(scene, made)
    return planning.choosing(scene.view, made)


def _taking(scene: Scene[View], reserves: list[Reserve], current: Plan | None) -> Buttons:
    """Offer each reserve for the gap that the picture shows, and then for any gap."""
    say = scene.say
    buttons = [
        Button(
            say("Take {card}", card=card_named(reserve.card)),
            _making(scene, reserve),
            Tone.GOOD if current and current.reserve == reserve else Tone.MAIN,
        )
        for reserve in reserves
    ]
    elsewhere = (drafting(scene.view, Placing(reserve.card)) for reserve in reserves[:1])
    return Buttons([*buttons, *(Button(say("Other gap…"), action) for action in elsewhere)])


def _advice(scene: Scene[View], current: Plan | None) -> str:
    view, say = scene.view, scene.say
    has_reserve = bool(view.board.reserves[view.me])
    if not drafts.plays(view):
        return (
            say("Nothing beats it: take a reserve.")
            if has_reserve
            else say("Nothing of yours beats it.")
        )
    if not view.my_turn:
        return planning.advice(view, current, say)
    if not view.board.trick.turns:
        ranks = say("Single < run of 2 < pair < run of 3 < triple")
        return small(ranks) if view.board.trick.number == 1 else ""
    return "" if has_reserve else say("With no reserve, you must play.")


def _placing(scene: Scene[View], card: int) -> Hand:
    view, say = scene.view, scene.say
    buttons = [
        Button(
            gaps.letter(gap),
            _making(scene, Insert(gap) if view.drawn else Reserve(card, gap)),
            Tone.GOOD if gaps.makes(view.hand, gap, card) else Tone.MAIN,
        )
        for gap in range(len(view.hand) + 1)
    ]
    others = [
        Button(
            say("Take {card} instead…", card=card_named(other)),
            drafting(view, Placing(other)),
        )
        for other in drafts.to_place(view)
        if other != card
    ]
    if view.drawn is None:
        ask = say("Where does your reserve **{card}** go?", card=card_named(card))
    else:
        ask = say("Where does the **{card}** that you drew go?", card=card_named(card))
    gold = any(button.tone is Tone.GOOD for button in buttons)
    legend = small(say("At a gold letter it makes a combination.")) if gold else ""
    return Hand(
        pictures.with_gaps(scene, card), lines(ask, legend), [Buttons(buttons, 4), Buttons(others)]
    )


def _naming(scene: Scene[View], readings: list[Play], marked: Play) -> Hand:
    say, few = scene.say, len(readings) <= _MOST_NAMED

    def label(play: Play) -> str:
        named = names.combination(play.numbers, play.numbers, say)
        return named if few else names.spaced(play.numbers, say, "-")

    buttons = [Button(label(play), _making(scene, play), Tone.MAIN) for play in readings]
    picture = pictures.table(scene, range(marked.start, marked.end))
    return Hand(picture, say("What shall the X make?"), [Buttons(buttons, 3 if few else 4)])


def _preview(scene: Scene[View], made: Move) -> Hand:
    view, say, outcome = scene.view, scene.say, ""
    if isinstance(made, Play):
        picture = pictures.table(scene, range(made.start, made.end))
        if draws := choices.draws_at_stake(view, made):
            outcome = say("If it wins the trick, you must **draw {draws}**.", draws=draws)
        elif not made.leaves(view.hand):
            outcome = say("It empties your hand.")
        question = say("**{move}?**", move=choices.move_name(view.hand, made, say))
    else:
        then = replace(view, hand=view.hand_after(made))
        picture = pictures.table(replace(scene, view=then), [made.gap])
        question = say("Shall the **{card}** go here?", card=card_named(then.hand[made.gap]))
    return Hand(picture, lines(question, outcome), confirming(say, move(made)))
