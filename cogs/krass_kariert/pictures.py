"""Krass Kariert's pictures: the cover, the table, a play's preview and the result."""

from collections.abc import Container
from dataclasses import replace
from functools import cache

from bot.drawing.canvas import MARGIN, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW, caption, spread, tag
from bot.gamekit.scene import NAME_WIDTH, Scene
from bot.messages.blocks import Picture, lines, sentences
from bot.messages.language import Language
from cogs.krass_kariert import art, gaps, names
from cogs.krass_kariert.recalling import has_lives, last_trick
from engines.krass_kariert.cards import Cards, X
from engines.krass_kariert.events import Played, TookReserve
from engines.krass_kariert.moves import Play
from engines.krass_kariert.view import View

_CENTRE = 140
_HAND_ROW, _HAND_LEFT, _HAND_WIDTH = 138, 20, 710
_TITLE = 48
_LIVES_X, _HAND_X, _RESERVE_X, _TRICK_X = 296, 392, 500, 646


@cache
def cover(say: Language) -> Picture:
    canvas = picture_parts.lid(art.CLOTH, "Krass Kariert")
    for index, card in enumerate((3, 8, 10, 9, X, 5)):
        canvas.put(art.card(card, 104), 90 + index * 114, 188 if 1 <= index <= 3 else 212)
    return canvas.picture(
        say("Krass Kariert: a row of chequered cards, with 8, 10 and 9 pushed forward.")
    )


def table(scene: Scene[View]) -> Picture:
    """Draw the table, above the viewer's hand if they have one."""
    board, hand, say = scene.view.board, scene.view.hand, scene.say
    seats_top = BAND + _CENTRE + HEADINGS
    bottom = BAND + _CENTRE if scene.brief and hand else seats_top + ROW * len(scene.players)
    canvas = Canvas(bottom + _hand_height(hand) + 8, art.CLOTH)
    _band(canvas, board.round, board.trick.number, say)
    alt = _centre(canvas, scene)
    if bottom > seats_top:
        _seats(canvas, scene, seats_top)
    if hand:
        _hand(canvas, hand, bottom)
        if len(hand) <= 7:
            canvas.text(say("Your hand").upper(), RIGHT, bottom + 54, Size.LABEL, Ink.GOLD, "right")
        alt = sentences(alt, say("Your hand, in order: {cards}.", cards=names.spaced(hand, say)))
    return canvas.picture(alt)


def preview(scene: Scene[View], play: Play) -> Picture:
    """Draw what there is to beat, the hand with the play marked, and the hand that it leaves."""
    view, say = scene.view, scene.say
    hand, after = view.hand, play.leaves(view.hand)
    this_trick = view.coming_trick == view.board.trick.number
    top = BAND + (_CENTRE if this_trick else 0)
    drawn = () if scene.brief else after
    split = top + _TITLE + _hand_height(hand)
    canvas = Canvas(split + (_TITLE + _hand_height(drawn) if drawn else 0) + 8, art.CLOTH)
    _band(canvas, view.board.round, view.coming_trick, say)
    alt = _centre(canvas, scene) if this_trick else say("For the next trick.")
    for title, cards, marked, y in (
        (say("You play"), hand, range(play.start, play.end), top),
        (say("That leaves"), drawn, (), split),
    ):
        if cards:
            canvas.text(title.upper(), MARGIN + 6, y + 28, Size.LABEL, Ink.GOLD)
            _hand(canvas, cards, y + _TITLE, marked)
    left = names.spaced(after, say) or say("no cards")
    return canvas.picture(sentences(alt, say("This play leaves {cards}.", cards=left)))


def with_gaps(scene: Scene[View], card: int) -> Picture:
    """Draw a card above the hand, and a letter at each gap. Where it combines, that is ringed."""
    view, say = scene.view, scene.say
    hand, top = view.hand, BAND + 112
    canvas = Canvas(top + _HAND_ROW + 16, art.CLOTH)
    _band(canvas, view.board.round, view.coming_trick, say)
    canvas.put(art.card(card, 65), _HAND_LEFT + 35, BAND + 58)
    every = range(len(hand) + 1)
    if making := [gap for gap in every if gaps.makes(hand, gap, card)]:
        canvas.put(art.gap_mark("", ringed=True), 136, BAND + 58)
        canvas.text(say("makes a combination"), 166, BAND + 58, Size.LABEL, Ink.MIST)
    _hand(canvas, hand, top, numbered=False)
    for gap in every:
        mark = art.gap_mark(gaps.letter(gap), ringed=gap in making)
        canvas.put(mark, _HAND_LEFT + gap * _step(hand), top + 122)
    held = say("Your hand, in order: {cards}.", cards=names.spaced(hand, say) or say("no cards"))
    told = [held, *(gaps.description(hand, gap, card, say) for gap in every)]
    return replace(canvas.picture(sentences(*told)), text=lines(*told))


def _band(canvas: Canvas, number: int, trick: int, say: Language) -> None:
    picture_parts.band(
        canvas, say("Round {round}", round=number), say("Trick {trick}", trick=trick)
    )


def _played(canvas: Canvas, play: Played, width: int, x: int, y: int) -> None:
    spread(canvas, art.played(play, width), x, y, step=width + width // 16)


def _centre(canvas: Canvas, scene: Scene[View]) -> str:
    """Draw the play to beat, or the card that is being drawn. Return the alt text."""
    view, trick, y = scene.view, scene.view.board.trick, BAND + _CENTRE // 2
    say, best = scene.say, next(iter(trick.combinations), None)
    draws = say("Winner draws {draws}", draws=trick.draws) if trick.draws else None
    if view.board.to_draw:
        heading = say("Drawing", context="cards from the pile")
        words = say("{count} to place", count=view.board.to_draw)
        aside = scene.players[trick.winner].drawn
        card = art.card(view.drawn, 88) if view.drawn else picture_parts.card_back(88, art.PLUM)
        canvas.put(card, 580, y)
    elif best:
        heading, words = say("To beat"), names.combination(best.numbers, best.numbers, say)
        aside = draws or scene.players[best.seat].drawn
        _played(canvas, best, 88, 580, y)
    else:
        heading, words = say("To beat"), say("Nothing yet", context="to beat")
        aside = draws or say("Any play will do")
        if trick.turns or trick.number == 1:
            canvas.panel((536, y - 60, 624, y + 60), art.AUBERGINE, art.PLUM, radius=12)
        else:
            _won_trick(canvas, scene, y)
    canvas.text(heading.upper(), MARGIN + 6, y - 46, Size.LABEL, Ink.GOLD)
    canvas.text(words, MARGIN + 6, y, Size.BODY if len(words) > 11 else Size.TITLE, face=Face.SERIF)
    canvas.text(aside, MARGIN + 6, y + 46, Size.LABEL, Ink.MIST, width=330)
    return say("{heading}: {words}.", heading=heading, words=words)


def _won_trick(canvas: Canvas, scene: Scene[View], y: int) -> None:
    """Show how the last trick was won, until the next is led."""
    trick = last_trick(scene.view.events)
    canvas.panel((384, y - 64, RIGHT, y + 66), art.PLUM, radius=14)
    won = scene.say("{name} won with", name=scene.players[trick.winner].drawn_briefly)
    canvas.sentence(won, 555, y - 42, Size.LABEL, Ink.GOLD, "centre", Face.SANS, 326)
    _played(canvas, next(p for p in trick.plays if p.seat == trick.winner), 54, 555, y + 20)


def _seats(canvas: Canvas, scene: Scene[View], top: int) -> None:
    say, trick = scene.say, scene.view.board.trick
    for heading, x in (
        (say("Lives") if has_lives(scene.view) else "", _LIVES_X),
        (say("Hand"), _HAND_X),
        (say("Reserve", context="the face-up cards"), _RESERVE_X + 8),
        (say("Trick", context="what each has done in it"), _TRICK_X),
    ):
        caption(canvas, heading, x, top - 20)
    for row, seat in enumerate(scene.seats_starting_with(trick.order)):
        _seat(canvas, scene, seat, top + row * ROW)
    if trick.turns:
        picture_parts.latest(canvas, _TRICK_X, top + (len(trick.turns) - 1) * ROW + 30, 148, 50)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    view, board = scene.view, scene.view.board
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=NAME_WIDTH + 6)
    if has_lives(view):
        canvas.put(art.heart(alive=board.lives[seat] > 0), _LIVES_X - 16, y)
        canvas.text(str(board.lives[seat]), _LIVES_X + 10, y)
    canvas.text(str(view.hand_sizes[seat]), _HAND_X, y, Size.TITLE, align="centre", face=Face.SERIF)
    for index, card in enumerate(board.reserves[seat]):
        canvas.put(art.card(card, 42), _RESERVE_X - 23 + index * 46, y)
    match next((turn for turn in board.trick.turns if turn.seat == seat), None):
        case Played() as play:
            _played(canvas, play, 42, _TRICK_X, y)
        case TookReserve(_, card):
            took = scene.say("took", context="beside a reserve card")
            canvas.put(tag(took, art.AUBERGINE, Ink.MIST, width=100), _TRICK_X - 24, y)
            canvas.put(art.card(card, 42), _TRICK_X + 50, y)
        case None if seat not in board.trick.order:
            canvas.put(tag(scene.say("safe").upper(), Ink.GREEN), _TRICK_X, y)


def _step(hand: Cards) -> int:
    """The hand is always one row, so its cards shrink to fit."""
    return min(71, _HAND_WIDTH // max(1, len(hand)))


def _hand_height(hand: Cards) -> int:
    return _HAND_ROW if hand else 0


def _hand(
    canvas: Canvas, hand: Cards, top: int, marked: Container[int] = (), *, numbered: bool = True
) -> None:
    """Draw the hand, with each card's position beneath it."""
    step = _step(hand)
    for index, card in enumerate(hand):
        x, y = _HAND_LEFT + index * step + step // 2, top + 54
        if index in marked:
            canvas.panel((x - step // 2, y - 52, x + step // 2 + 2, y + 84), Ink.GREEN, radius=10)
        canvas.put(art.card(card, step - (6 if step > 64 else 3)), x, y)
        if numbered and (step >= 46 or index < 9 or index % 2 == 0):
            caption(canvas, str(index + 1), x, y + 64, Ink.PAPER if index in marked else Ink.MIST)
