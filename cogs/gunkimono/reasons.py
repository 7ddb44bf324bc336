"""Why one move of Gunkimono is better than another."""

from collections.abc import Iterator
from operator import itemgetter

from bot.messages.language import Language
from cogs.gunkimono import names
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.hard import best_placement
from engines.gunkimono.judgement import Judge
from engines.gunkimono.moves import Build, Draw, Move, Place, Reward, Score
from engines.gunkimono.view import View
from engines.phrases import Phrase


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    board = view.board
    match better, worse:
        case Place(), Place():
            return max(_merits(board, better, worse, say), key=itemgetter(0))[1]
        case Score(), Score():
            return _for_scoring(board, better, worse, say)
        case Draw(), Draw():
            return _for_drawing(board, better, say)
    if not isinstance(better, Build):
        return say("Waiting saves the stronghold for a better site.")
    if not isinstance(worse, Build):
        return say("The sooner you build, the sooner the stronghold pays.")
    more, less = board.field.income_at(better.square), board.field.income_at(worse.square)
    if more > less:
        return say("A stronghold there pays {more} a turn instead of {less}.", more=more, less=less)
    return say("A stronghold there is harder to cut off from its troops.")


def _for_drawing(board: Board, better: Draw, say: Language) -> str:
    drawn = () if better.slot is None else (board.row[better.slot],)
    if place := best_placement(board, drawn, smalls=False)[1]:
        one, other = map(sq.name, place.squares)
        return say("That tile would go well on {one} and {other}.", one=one, other=other)
    return say("The other tile had no good place on the board.")


def _merits(
    board: Board, better: Place, worse: Place, say: Language
) -> Iterator[tuple[float, str]]:
    """Yield each reason for the better placement, with roughly how many points it explains."""
    judge, me, players = Judge(board), board.seat, board.rules.players
    lasting = judge.lasting
    good, poor = board.after(better)[0], board.after(worse)[0]
    yield 0.1, say("It leaves you better placed for the turns that follow.")

    more, less = good.income(me), poor.income(me)
    yield (
        (more - less) * (1 + lasting),
        say("Your strongholds then pay {more} a turn instead of {less}.", more=more, less=less),
    )
    less, more = (sum(map(b.income, range(players))) - b.income(me) for b in (good, poor))
    yield (
        (more - less) * lasting / (players - 1),
        say(
            "Your rivals' strongholds then pay {less} a turn instead of {more}.",
            less=less,
            more=more,
        ),
    )

    def worth(place: Place) -> float:
        return sum(max(half.points, judge.honor_worth(half)) for half in board.yields(place))

    gain = worth(better) - worth(worse)
    more, less = (sum(half.points for half in board.yields(place)) for place in (better, worse))
    richest = max(board.yields(better), key=judge.honor_worth)
    rival = max(map(judge.honor_worth, board.yields(worse)))
    if judge.honor_worth(richest) > max(richest.points, rival):
        yield gain, _for_reward(board, richest, Reward.HONOR, say)
    elif more > less:
        yield (
            gain,
            say("It can score {more} instead of {less}.", more=more, less=less),
        )
    elif (more := _honor(board, better)) > (less := _honor(board, worse)):
        yield gain, say("It can earn {more} honor instead of {less}.", more=more, less=less)
    if len(good.army.smalls) > len(poor.army.smalls):
        yield (
            judge.small,
            say("It keeps a small tile, which the other placement spends."),
        )


def _honor(board: Board, place: Place) -> int:
    return sum(half.honor for half in board.yields(place))


def _for_scoring(board: Board, better: Score, worse: Score, say: Language) -> str:
    assert board.last is not None
    judge = Judge(board)
    halves = zip(board.yields(board.last), better.rewards, worse.rewards, strict=True)
    half, reward = max(
        ((half, one) for half, one, other in halves if one is not other),
        key=lambda pair: (
            (judge.honor_worth(pair[0]) - pair[0].points) * (1 if pair[1] is Reward.HONOR else -1)
        ),
    )
    return _for_reward(board, half, reward, say)


def _for_reward(board: Board, half: Yield, reward: Reward, say: Language) -> str:
    why = _for_honor(board, half) if reward is Reward.HONOR else _for_points(board, half)
    troop, now, honor = names.TROOP[half.troop], board.army.honor[half.troop], half.honor
    return say(why, troop=troop, points=half.points, honor=honor, now=now, then=now + honor)


def _for_points(board: Board, half: Yield) -> Phrase:
    if half.banner:
        return Phrase("The banner would exhaust your {troop}, which then score nothing more.")
    if _stronghold_row(board, half) is None:
        return Phrase(
            "Your {troop} had all the honor that strongholds need, and their group scored {points}."
        )
    if Judge(board).turns_left < 5:
        return Phrase("The {troop} scored {points} at once, and it was late for honor to pay off.")
    return Phrase("The {troop} offered {points} in points, and only {honor} in honor.")


def _for_honor(board: Board, half: Yield) -> Phrase:
    if half.banner:
        return Phrase("Its honor takes a banner for the {troop}.")
    if row := _stronghold_row(board, half):
        return Phrase(
            "Its honor lifts your {troop} from {now} to {then}, "
            "and a stronghold needs every troop at {row}.",
            row=row,
        )
    if board.banners_taken(half.troop) < board.rules.banners_per_troop:
        return Phrase(
            "Its honor lifts your {troop} from {now} to {then}, towards a banner at {row}.",
            row=board.rules.banner_row,
        )
    return Phrase("Taking points for the {troop} would score {points}.")


def _stronghold_row(board: Board, half: Yield) -> int | None:
    return next(
        (row for row in board.rules.stronghold_rows if row > board.army.honor[half.troop]), None
    )
