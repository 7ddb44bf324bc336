"""The buttons for a hand's plays. Where they are many, the kind is chosen first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.messages.actions import Action
from bot.messages.blocks import Button, Tone
from bot.messages.language import Language
from cogs.krass_kariert import gaps, names
from engines.krass_kariert.cards import Cards, Kind, strength
from engines.krass_kariert.events import Played
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.naming import card_named, named
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View
from engines.phrases import Phrase

MOST_BUTTONS = 6

_KINDS = {
    Kind.SINGLE: Phrase("Singles…"),
    Kind.RUN_OF_TWO: Phrase("Runs of 2…"),
    Kind.PAIR: Phrase("Pairs…"),
    Kind.RUN_OF_THREE: Phrase("Runs of 3…"),
    Kind.THREE_OF_A_KIND: Phrase("Triples…"),
}
# How equal cards are told apart, by how many of them there are to choose from.
_LEFT, _RIGHT = Phrase("{play}, left"), Phrase("{play}, right")
_SIDES = {
    2: (_LEFT, _RIGHT),
    3: (_LEFT, Phrase("{play}, middle"), _RIGHT),
    4: (_LEFT, Phrase("{play}, middle left"), Phrase("{play}, middle right"), _RIGHT),
}


class Offer(NamedTuple):
    """Some cards of the hand, and what pressing their button does."""

    cards: Cards
    numbers: Cards  # their strongest reading
    action: Action
    open_ended: bool = False  # it has an X, whose number is still to be chosen
    planned: bool = False

    @property
    def kind(self) -> Kind | None:
        return power.kind if (power := strength(self.numbers)) else None


def buttons(
    offers: Sequence[Offer], opening: Callable[[Kind], Action], say: Language
) -> list[Button]:
    """Make a button of each offer, but fold the commonest kinds into one until few are left."""
    counts, folded = Counter(offer.kind for offer in offers if offer.kind), list[Kind]()
    for kind, _ in counts.most_common():
        if len(offers) - sum(counts[each] - 1 for each in folded) > MOST_BUTTONS:
            folded += [kind] if counts[kind] > 1 else []
    rest = sorted((o for o in offers if o.kind not in folded), key=lambda o: rank(o.numbers))
    kinds = [Button(say(_KINDS[k]), opening(k), Tone.MAIN) for k in sorted(folded, reverse=True)]
    return [*one_each(rest, say), *kinds]


def one_each(offers: Sequence[Offer], say: Language) -> list[Button]:
    def button(offer: Offer) -> Button:
        name = say(named(offer.cards, offer.numbers))
        if offer.open_ended or not offer.kind:
            name = say("Play {cards}", cards=names.spaced(offer.cards, say, "-"))
        equals = [other for other in offers if other.cards == offer.cards]
        label = _sided(name, equals.index(offer), len(equals), say) + "…" * offer.open_ended
        return Button(label, offer.action, Tone.GOOD if offer.planned else Tone.MAIN)

    return list(map(button, offers))


def _sided(name: str, index: int, equals: int, say: Language) -> str:
    if equals not in _SIDES:
        return name if equals == 1 else f"{name} ({index + 1})"
    return say(_SIDES[equals][index], play=name)


def distinct(hand: Cards, plays: Iterable[Play]) -> list[Play]:
    """Keep one of the plays that are of the same cards and leave the same hand."""
    first: dict[tuple[Cards, ...], Play] = {}
    for play in plays:
        first.setdefault((hand[play.start : play.end], play.numbers, play.leaves(hand)), play)
    return list(first.values())


def readings_of(play: Play, plays: Iterable[Play]) -> list[Play]:
    """List the ways to play the same cards, strongest first. Only an X gives more than one."""
    same = (other for other in plays if (other.start, other.end) == (play.start, play.end))
    return sorted(same, key=lambda other: rank(other.numbers), reverse=True)


def rank(numbers: Cards) -> tuple[int, tuple[int, int]]:
    """Return a sort key that puts longer plays first, then weaker ones, and Stop and Draw last."""
    return -len(numbers), strength(numbers) or (9, 0)


def move_name(hand: Cards, move: Move, say: Language) -> str:
    """Name a move as its button does, such as "Pair 5-5, left", or by the gap that it fills."""
    if isinstance(move, Play):
        cards = hand[move.start : move.end]
        starts = (n for n in range(len(hand)) if hand[n : n + len(cards)] == cards)
        leaving = list(dict.fromkeys(Play(n, move.numbers).leaves(hand) for n in starts))
        name = names.combination(cards, move.numbers, say)
        return _sided(name, leaving.index(move.leaves(hand)), len(leaving), say)
    where = gaps.name(hand, move.gap, say)
    if isinstance(move, Reserve):
        return say("Take {card} ({gap})", card=card_named(move.card), gap=where)
    return where


def draws_at_stake(view: View, move: Move) -> int:
    """Count the cards that the viewer must draw if this move wins, as far as is known yet."""
    if not isinstance(move, Play):
        return 0
    trick = view.board.trick
    trick = trick if view.coming_trick == trick.number else Trick(view.coming_trick, ())
    then = trick.then(Played(view.me, view.hand[move.start : move.end], move.numbers))
    return then.draws if then.winner == view.seat else 0
