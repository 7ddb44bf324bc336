"""The end of a round of Krass Kariert, in a picture and in words."""

from bot.drawing.canvas import MARGIN, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments
from bot.gamekit.moments import TOP, TurningPoint
from bot.gamekit.picture_parts import spread
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences
from cogs.krass_kariert import art
from cogs.krass_kariert.names import combination
from engines.krass_kariert.events import Cause, Played, RoundLost
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View
from engines.phrases import Phrase

_ROOM, _SPLIT = 186, 380

_HEADLINES = {
    Cause.BUST: (Phrase("{name} goes bust"), Phrase("You go bust")),
    Cause.LAST_WITH_CARDS: (Phrase("{name} is left with cards"), Phrase("You are left with cards")),
    Cause.OUTPLAYED: (Phrase("The last trick decides"),) * 2,
}
_REASONS = {
    Cause.BUST: Phrase("No play beat it, and no reserve was left."),
    Cause.LAST_WITH_CARDS: Phrase("After this trick, all other hands were empty."),
    Cause.OUTPLAYED: Phrase("All hands were empty, and this play won."),
}
_LOSSES = {
    Cause.BUST: (
        Phrase("**{name} went bust** in round {round}."),
        Phrase("**You went bust** in round {round}."),
    ),
    Cause.LAST_WITH_CARDS: (
        Phrase("**{name} was last with cards** in round {round}."),
        Phrase("**You were last with cards** in round {round}."),
    ),
    Cause.OUTPLAYED: (
        Phrase("**{name} lost the last trick** in round {round}."),
        Phrase("**You lost the last trick** in round {round}."),
    ),
}


def picture(scene: Scene[View], loss: RoundLost) -> Canvas:
    """Draw the play that settled it, and the life that it cost. No hand is shown."""
    say, view, best = scene.say, scene.view, _best_play(scene.view, loss)
    losers = [scene.players[seat].drawn_briefly for seat in loss.losers]
    headline = say(_HEADLINES[loss.cause][scene.players[loss.losers[0]].you], name=losers[0])
    aside = say("Round {round}", round=loss.round)
    canvas = moments.stage(art.CLOTH, _ROOM, headline, aside, say(_REASONS[loss.cause]))
    for left, right, rim, name in (
        (MARGIN, _SPLIT - 4, None, scene.players[best.seat].drawn),
        (_SPLIT + 4, RIGHT, Ink.RED, ", ".join(losers)),
    ):
        canvas.panel((left, TOP, right, TOP + _ROOM), art.AUBERGINE, rim)
        middle, width = (left + right) // 2, right - left - 24
        canvas.sentence(name, middle, TOP + 32, Size.BODY, Ink.PAPER, "centre", Face.SANS, width)
    spread(canvas, art.played(best, 80), (MARGIN + _SPLIT) // 2, TOP + 118, 86)
    left_over = _lives_after(view, loss, loss.losers[0]) if len(losers) == 1 else 0
    hearts = [*[art.heart(72, alive=True)] * left_over, art.broken_heart(72)]
    spread(canvas, hearts, (_SPLIT + RIGHT) // 2, TOP + 100, 82)
    cost = say("the game is lost") if loss.beaten else say("a life is lost")
    canvas.text(cost, (_SPLIT + RIGHT) // 2, TOP + 158, Size.LABEL, Ink.MIST, "centre")
    return canvas


def words(scene: Scene[View], loss: RoundLost) -> str:
    say, best = scene.say, _best_play(scene.view, loss)
    losses = (
        say(_LOSSES[loss.cause][scene.players[seat].you], name=scene.name(seat), round=loss.round)
        for seat in loss.losers
    )
    play = combination(best.cards, best.numbers, say)
    unbeaten = scene.about(
        best.seat, "Nothing beat {name}'s {play}.", "Nothing beat your {play}.", play=play
    )
    if not loss.beaten:
        cost = say("That costs **a life**.", "That costs **a life** each.", n=len(loss.losers))
    else:
        cost = say("**Everyone else wins.**")
    return lines(sentences(*losses), sentences(unbeaten, cost))


def turning_point(view: View) -> TurningPoint | None:
    """The round that left the loser with nothing to spare."""
    seat = view.board.beaten[0]
    losses = [e for e in view.events if isinstance(e, RoundLost) and seat in e.losers]
    if len(losses) < 2:
        return None
    sentence = Phrase("{name}'s last life went in round {round}.", round=losses[-2].round)
    own = Phrase("Your last life went in round {round}.", round=losses[-2].round)
    return TurningPoint(seat, sentence, own)


def _best_play(view: View, loss: RoundLost) -> Played:
    plays = [e for e in view.events[: view.events.index(loss)] if isinstance(e, Played)]
    start = max(n for n, play in enumerate(plays) if play.leads)
    trick = Trick(0, (), tuple(plays[start:]))
    return next(play for play in trick.plays if play.seat == trick.winner)


def _lives_after(view: View, loss: RoundLost, seat: int) -> int:
    later = (e for e in view.events if isinstance(e, RoundLost) and e.round > loss.round)
    return view.board.lives[seat] + sum(seat in e.losers and seat not in e.beaten for e in later)
