"""A player's hand in Krass Kariert, and the screens on which a turn is chosen."""

from bot.gamekit.controls import back_button, confirm_button, move, move_or_preview
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Block, Button, Buttons, Tone, lines, small
from cogs.krass_kariert import choices, drafts, gaps, names, pictures, planning
from cogs.krass_kariert.choices import Offer
from cogs.krass_kariert.drafts import Draft, Listing, Naming, Placing, drafting
from engines.krass_kariert.moves import Insert, Play, Reserve
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View

_MOST_NAMED = 12  # readings of an X whose buttons have room for the kind's name


def hand_blocks(scene: Scene[View], chosen: Draft | None, current: Plan | None) -> list[Block]:
    view, say = scene.view, scene.say
    plays = planning.worth_adding(view, current)
    match chosen:
        case Play():
            return _preview(scene, chosen)
        case Naming(play):
            return _naming(scene, choices.readings_of(play, plays), play)
        case Placing(card):
            return _placing(scene, card)
        case Listing(kind, leads):
            offers = planning.leads(view, current) if leads else _offers(scene, plays)
            buttons = (
                choices.one_each([offer for offer in offers if offer.kind is kind], say)
                if kind
                else choices.buttons(offers, lambda k: drafting(view, Listing(k, leads)), say)
            )
            prompt = say("What will you lead, if you win the trick?") if leads else ""
            return [pictures.table(scene), prompt, Buttons([*buttons, back_button(say)])]
    if view.drawn is not None:
        return _drawn(scene, view.drawn)
    if not view.hand:
        return [pictures.table(scene), say("Your hand is empty.")]
    offers = _offers(scene, plays)
    buttons = choices.buttons(offers, lambda kind: drafting(view, Listing(kind)), say)
    if len(buttons) == 1 and not scene.crowded:  # there is no kind to choose
        buttons = choices.one_each(offers, say)
    if planning.leads(view, current):
        buttons.append(Button(say("If I lead…"), drafting(view, Listing(None, leads=True))))
    most = 2 if view.my_turn and not buttons else 1
    most = 0 if scene.previews or (scene.crowded and buttons) else most
    rows = [_reserve(scene, current, card, most) for card in drafts.to_place(view)]
    reserves = [Buttons(row) for row in rows] if most else [Buttons([row[0] for row in rows])]
    return [pictures.table(scene), _advice(scene, current), Buttons(buttons), *reserves]


def _offers(scene: Scene[View], plays: list[Play]) -> list[Offer]:
    view, offers = scene.view, []
    for play in plays:
        strongest, *others = choices.readings_of(play, plays)
        if play == strongest:
            action = drafting(view, Naming(play)) if others else _playing(scene, play)
            cards = view.hand[play.start : play.end]
            offers.append(Offer(cards, play.numbers, play.start, action, bool(others)))
    return offers


def _playing(scene: Scene[View], play: Play) -> Action:
    return (
        move_or_preview(scene, play) if scene.view.my_turn else planning.choosing(scene.view, play)
    )


def _putting(view: View, card: int, gap: int) -> Action:
    if view.drawn is not None:
        return move(Insert(gap))
    return move(Reserve(card, gap)) if view.my_turn else planning.choosing(view, Reserve(card, gap))


def _reserve(scene: Scene[View], current: Plan | None, card: int, most: int) -> list[Button]:
    """Offer a reserve in the gaps where it makes most, and then in any gap."""
    view, say, buttons = scene.view, scene.say, []
    name = names.card_name(card, say)
    for gap, made in list(gaps.best(view.hand, card).items())[:most]:
        label = say("Take {card}: {play}", card=name, play=made.name(say))
        tone = Tone.GOOD if current and current.reserve == Reserve(card, gap) else Tone.PLAIN
        buttons.append(Button(label, _putting(view, card, gap), tone))
    anywhere = Button(say("Take {card}…", card=name), drafting(view, Placing(card)))
    return [*buttons, anywhere]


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
        return small(say("Single < run of two < pair < run of three < triple"))
    return (
        say("Play, or take a reserve.") if has_reserve else say("With no reserve, you must play.")
    )


def _drawn(scene: Scene[View], card: int) -> list[Block]:
    view, say = scene.view, scene.say
    buttons = [
        Button(say("Make {play}", play=made.name(say)), move(Insert(gap)), Tone.MAIN)
        for gap, made in list(gaps.best(view.hand, card).items())[:4]
    ]
    if not buttons:
        return _placing(scene, card)
    return [
        pictures.table(scene),
        say("Where does the **{card}** that you drew go?", card=names.card_name(card, say)),
        Buttons([*buttons, Button(say("Another gap…"), drafting(view, Placing(card)))]),
    ]


def _placing(scene: Scene[View], card: int) -> list[Block]:
    view, say = scene.view, scene.say
    buttons = [
        Button(
            say("Gap {letter}", letter=gaps.letter(gap)),
            _putting(view, card, gap),
            Tone.MAIN if gaps.makes(view.hand, gap, card) else Tone.PLAIN,
        )
        for gap in range(len(view.hand) + 1)
    ]
    name = names.card_name(card, say)
    if view.drawn is None:
        ask = say("Where does your reserve **{card}** go?", card=name)
    else:
        ask = say("Where does the **{card}** that you drew go?", card=name)
    if view.drawn is None or gaps.best(view.hand, card):  # or this is the hand's first screen
        buttons.append(back_button(say))
    return [pictures.with_gaps(scene, card), ask, Buttons(buttons)]


def _naming(scene: Scene[View], readings: list[Play], marked: Play) -> list[Block]:
    say = scene.say

    def label(play: Play) -> str:
        named = names.combination(play.numbers, play.numbers, say)
        return named if len(readings) <= _MOST_NAMED else names.spaced(play.numbers, say, "-")

    buttons = [Button(label(play), _playing(scene, play), Tone.MAIN) for play in readings]
    return [
        pictures.preview(scene, marked),
        say("What shall the X make?"),
        Buttons([*buttons, back_button(say)]),
    ]


def _preview(scene: Scene[View], play: Play) -> list[Block]:
    view, say = scene.view, scene.say
    if draws := choices.draws_at_stake(view, play):
        outcome = say("If it wins the trick, you must **draw {draws}**.", draws=draws)
    else:
        outcome = "" if play.leaves(view.hand) else say("It empties your hand.")
    name = names.combination(view.hand[play.start : play.end], play.numbers, say)
    return [
        pictures.preview(scene, play),
        lines(f"**{name}**", outcome),
        Buttons([confirm_button(say, move(play)), back_button(say)]),
    ]
