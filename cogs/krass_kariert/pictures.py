"""Krass Kariert's pictures: the cover, and the table above a hand."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from math import ceil
from operator import itemgetter

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, WIDTH, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sprite
from bot.gamekit import moments, picture_parts
from bot.gamekit.picture_parts import HEADINGS, ROW, caption, spread, tag
from bot.gamekit.scene import NAME_WIDTH, Scene
from bot.messages.blocks import Picture, lines, sentences
from bot.messages.language import Language
from cogs.krass_kariert import art, choices, gaps, names
from engines.krass_kariert.cards import Cards, X
from engines.krass_kariert.events import Played, TookReserve
from engines.krass_kariert.moves import Reserve
from engines.krass_kariert.view import View

_HEADER = 86
_SMALL_CARD, _GONE_ROW, _GONE_PER_ROW, _GONE_LABEL = 37, 54, 18, 4  # the last in cards' widths
_HAND_WIDTH, _LARGEST_STEP, _ONE_ROW = 680, 112, 7
_MARKS = 40  # the room for them beneath a row of the hand
_LIVES_X, _HAND_X, _RESERVE_X, _TRICK_X = 296, 392, 500, 646


def cover_pieces(canvas: Canvas, say: Language) -> str:
    for index, card in enumerate((3, 8, 10, 9, X, 5)):
        canvas.put(art.card(card, 104), 90 + index * 114, 188 if 1 <= index <= 3 else 212)
    return say("Krass Kariert: a row of chequered cards, with 8, 10 and 9 pushed forward.")


def table(
    scene: Scene[View], marked: Container[int] = (), marks: Sequence[tuple[int, Sprite]] = ()
) -> Picture:
    """Draw the table, the cards played in this round and any hand, with `marks` at its gaps."""
    board, hand, say = scene.view.board, scene.view.hand, scene.say
    gone = sorted(board.gone, reverse=True)
    gone_top = _HEADER + HEADINGS + ROW * len(scene.players)
    hand_top = gone_top + _GONE_ROW * ceil((len(gone) and len(gone) + _GONE_LABEL) / _GONE_PER_ROW)
    layout = _HandLayout(len(hand), hand_top, [gap for gap, _ in marks])
    canvas = moments.backdrop(art.CLOTH, layout.bottom + 2, _HEADER)
    alt = [_header(canvas, scene)]
    _seats(canvas, scene, _HEADER + HEADINGS)
    if gone:
        _gone(canvas, gone, gone_top + _GONE_ROW // 2, say)
        alt.append(say(names.GONE, cards=names.spaced(tuple(gone), say)))
    if hand:
        _hand(canvas, hand, layout, marked)
        alt.append(say("Your hand, in order: {cards}.", cards=names.spaced(hand, say)))
    for gap, together in groupby(sorted(marks, key=itemgetter(0)), itemgetter(0)):
        sprites = [sprite for _, sprite in together]
        x, y = layout.gap(gap)
        spread(canvas, sprites, max(22 * len(sprites), min(x, WIDTH - 22 * len(sprites))), y, 44)
    return canvas.picture(sentences(*alt))


def with_reserves(scene: Scene[View], reserves: Sequence[Reserve]) -> Picture:
    """Draw the table, with each of these reserves beneath the gap that it would go in."""
    hand, say = scene.view.hand, scene.say
    picture = table(scene, marks=[(each.gap, art.reserve_mark(each.card)) for each in reserves])
    told = [say("{choice}.", choice=choices.move_name(hand, each, say)) for each in reserves]
    return replace(picture, alt=sentences(picture.alt, *told), text=lines(*told))


def with_gaps(scene: Scene[View], card: int) -> Picture:
    """Draw the table, with a letter at each gap. Where the card combines, that is ringed."""
    hand, say = scene.view.hand, scene.say
    every = range(len(hand) + 1)
    marks = [
        (gap, art.gap_mark(gaps.letter(gap), ringed=bool(gaps.makes(hand, gap, card))))
        for gap in every
    ]
    held = say("Your hand, in order: {cards}.", cards=names.spaced(hand, say) or say("no cards"))
    told = [gaps.description(hand, gap, card, say) for gap in every]
    return replace(table(scene, marks=marks), alt=sentences(held, *told), text=lines(held, *told))


def _header(canvas: Canvas, scene: Scene[View]) -> str:
    """Draw the round and the play to beat, or the card that is being drawn. Return the alt text."""
    view, trick, say, y = scene.view, scene.view.board.trick, scene.say, _HEADER // 2
    stage = say("Round {round}, trick {trick}", round=view.board.round, trick=trick.number)
    canvas.text(stage, MARGIN + 6, y - 20, face=Face.SERIF)
    heading, words, cards = say("To beat"), say("Nothing yet", context="to beat"), []
    if view.board.to_draw:
        heading = say("Drawing", context="cards from the pile")
        words = say("{count} to place", count=view.board.to_draw)
        cards = [art.card(view.drawn, 62) if view.drawn else picture_parts.card_back(62, art.PLUM)]
    elif best := next(iter(trick.combinations), None):
        words, cards = names.combination(best.numbers, best.numbers, say), art.played(best, 62)
    spread(canvas, cards, RIGHT - 33 * len(cards), y, 66)
    told = say("{heading}: {words}.", heading=heading, words=words)
    canvas.sentence(told, MARGIN + 6, y + 24, 36, Ink.GOLD, "left", Face.SANS, 490)
    return told


def _gone(canvas: Canvas, cards: Sequence[int], y: int, say: Language) -> None:
    canvas.text(say("Played", context="cards").upper(), MARGIN + 6, y, Size.LABEL, Ink.MIST)
    for index, card in enumerate(cards, _GONE_LABEL):
        row, column = divmod(index, _GONE_PER_ROW)
        x = MARGIN + 20 + column * (_SMALL_CARD + 2)
        canvas.put(art.card(card, _SMALL_CARD), x, y + row * _GONE_ROW)


def _seats(canvas: Canvas, scene: Scene[View], top: int) -> None:
    say, trick = scene.say, scene.view.board.trick
    caption(canvas, say("Lives") if scene.view.board.has_lives else "", _LIVES_X, top - 20)
    caption(canvas, say("Hand"), _HAND_X, top - 20)
    caption(canvas, say("Reserve", context="the face-up cards"), _RESERVE_X + 8, top - 20)
    caption(canvas, say("Trick", context="what each has done in it"), _TRICK_X, top - 20)
    for row, seat in enumerate(scene.seats_starting_with(trick.order)):
        _seat(canvas, scene, seat, top + row * ROW)
    if trick.turns:
        picture_parts.latest(canvas, _TRICK_X, top + (len(trick.turns) - 1) * ROW + 30, 148, 50)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    view, board = scene.view, scene.view.board
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=NAME_WIDTH + 6)
    if board.has_lives:
        canvas.put(art.heart(alive=board.lives[seat] > 0), _LIVES_X - 16, y)
        canvas.text(str(board.lives[seat]), _LIVES_X + 10, y)
    canvas.text(str(view.hand_sizes[seat]), _HAND_X, y, Size.TITLE, align="centre", face=Face.SERIF)
    for index, card in enumerate(board.reserves[seat]):
        canvas.put(art.card(card, 42), _RESERVE_X - 23 + index * 46, y)
    match next((turn for turn in board.trick.turns if turn.seat == seat), None):
        case Played() as play:
            spread(canvas, art.played(play, 42), _TRICK_X, y, step=44)
        case TookReserve(_, card):
            took = scene.say("took", context="beside a reserve card")
            canvas.put(tag(took, art.AUBERGINE, Ink.MIST, width=100), _TRICK_X - 24, y)
            canvas.put(art.card(card, 42), _TRICK_X + 50, y)
        case None if seat not in board.trick.order:
            canvas.put(tag(scene.say("safe").upper(), Ink.GREEN), _TRICK_X, y)


class _HandLayout:
    """A long hand runs on in a second row, so that its cards stay large."""

    def __init__(self, cards: int, top: int, gaps: Sequence[int]) -> None:
        rows = 1 if cards <= _ONE_ROW else 2
        self.per_row = max(1, ceil(cards / rows))
        self.step = min(_LARGEST_STEP if rows == 1 else 92, _HAND_WIDTH // self.per_row)
        self.width = self.step - 8
        self.height = self.width * 7 // 5
        marked = {max(0, gap - 1) // self.per_row for gap in gaps}
        heights = (self.height + 10 + _MARKS * (row in marked) for row in range(rows))
        *self._tops, end = accumulate(heights, initial=top + 6)
        self.bottom = end if cards or gaps else top

    def card(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.per_row)
        x = MIDDLE + (2 * column + 1 - self.per_row) * self.step // 2
        return x, self._tops[row] + self.height // 2

    def gap(self, gap: int) -> tuple[int, int]:
        x, y = self.card(max(0, gap - 1))
        return x + self.step // 2 * (1 if gap else -1), y + self.height // 2 + 9


def _hand(canvas: Canvas, hand: Cards, layout: _HandLayout, marked: Container[int]) -> None:
    across, down = layout.step // 2 + 2, layout.height // 2 + 7
    for index, card in enumerate(hand):
        x, y = layout.card(index)
        if index in marked:
            canvas.panel((x - across, y - down, x + across, y + down), Ink.MINT, radius=14)
        canvas.put(art.card(card, layout.width), x, y)
    if len(hand) > layout.per_row:
        for index, side in ((layout.per_row - 1, 1), (layout.per_row, -1)):
            x, y = layout.card(index)
            canvas.put(picture_parts.pointer(), x + side * (across + 16), y)
