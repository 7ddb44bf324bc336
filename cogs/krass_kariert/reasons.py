"""Why one move of Krass Kariert is better than another."""

from collections.abc import Iterator
from functools import lru_cache

from bot.messages.language import Language
from cogs.krass_kariert import names
from cogs.krass_kariert.choices import draws_at_stake
from engines.krass_kariert.board import plays_from
from engines.krass_kariert.cards import DRAW, LONGEST, STOP, Cards, readings, strength
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.naming import card_named
from engines.krass_kariert.view import View


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    return next(_reasons(view, better, worse, say))


def _reasons(view: View, better: Move, worse: Move, say: Language) -> Iterator[str]:
    """Yield every reason that applies, the most convincing first."""
    good, poor = view.hand_after(better), view.hand_after(worse)
    trick, lives = view.board.trick, view.board.lives
    passes_draws_on = good.count(DRAW) > poor.count(DRAW) and trick.yet_to_act[1:]
    draws, others = draws_at_stake(view, better), draws_at_stake(view, worse)
    if others > draws and not passes_draws_on:
        yield say("If the other move wins the trick, you have to draw {draws} cards.", draws=others)
    if (
        good
        and not poor
        and any(lives)
        and not all(lives[seat] for seat in trick.order if seat != view.me)
    ):
        yield say("Staying in the round lets you press a rival who has no life left.")
    if not good and not draws:
        yield say("It empties your hand.")
    if _plays_needed(good) < _plays_needed(poor):
        if broken := _broken_up(view.hand, better, worse):
            play = names.combination(view.hand[broken.start : broken.end], broken.numbers, say)
            yield say("The other move breaks up your {play}.", play=play)
        yield say("It lets you get rid of your cards in fewer turns.")
    if isinstance(worse, Reserve) and not isinstance(better, Reserve):
        yield say(
            "It keeps your reserve, which saves you when nothing in your hand beats the trick."
        )
    if (kept := _strongest(good)) and _power(kept) > _power(_strongest(poor)):
        play = names.combination(good[kept.start : kept.end], kept.numbers, say)
        yield say("It leaves you {play} to answer a later trick with.", play=play)
    for card in (STOP, DRAW):
        if good.count(card) > poor.count(card):
            name = card_named(card)
            yield say("It keeps your {card}, which can be played on any trick.", card=name)
    if isinstance(better, Play) and _power(better) > _power(worse):
        yield from _for_pressure(view, worse, say)
    if _singles(good) < _singles(poor):
        yield say("It leaves you fewer cards that can only be played alone.")
    if isinstance(better, Play) and (0, 0) < _power(better) < _power(worse):
        yield say("It gets rid of weaker cards, and saves the stronger play for later.")
    if good:
        yield say(
            "It leaves you {cards}, which is easier to play out.", cards=names.spaced(good, say)
        )
    yield say("It plays your last cards.")


def _broken_up(hand: Cards, better: Move, worse: Move) -> Play | None:
    """Return the strongest combination that only the worse move takes a part of."""

    def breaks(move: Move, play: Play) -> bool:
        if not isinstance(move, Play):
            return play.start < move.gap < play.end
        return 0 < min(move.end, play.end) - max(move.start, play.start) < len(play.numbers)

    broken = (p for p in plays_from(hand, None) if breaks(worse, p) and not breaks(better, p))
    return max(broken, key=_power, default=None) if isinstance(worse, Play) else None


def _for_pressure(view: View, worse: Move, say: Language) -> Iterator[str]:
    later = view.board.trick.yet_to_act[1:]
    if isinstance(worse, Play) and worse.numbers == (STOP,):
        return
    if not all(view.board.reserves[seat] for seat in later):
        yield say("It is harder to beat, and someone after you has no reserve to fall back on.")
    elif later:
        yield say("It is harder to beat, so those after you may have to spend a reserve.")
    elif not any(_power(worse)):
        yield say("It takes the trick, which the other move does not.")


@lru_cache(maxsize=256)
def _plays_needed(hand: Cards) -> int:
    lengths = (n for n in range(1, min(LONGEST, len(hand)) + 1) if readings(hand[:n]))
    return min((1 + _plays_needed(hand[n:]) for n in lengths), default=0)


def _power(move: Move | None) -> tuple[int, int]:
    return (isinstance(move, Play) and strength(move.numbers)) or (0, 0)


def _strongest(hand: Cards) -> Play | None:
    return max(plays_from(hand, None), key=_power, default=None)


def _singles(hand: Cards) -> int:
    joined = {
        n
        for play in plays_from(hand, None)
        if len(play.numbers) > 1
        for n in range(play.start, play.end)
    }
    return len(hand) - len(joined)
