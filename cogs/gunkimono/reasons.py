"""Why one move of Gunkimono is better than another."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.gunkimono import story
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase, Yield
from engines.gunkimono.computer import TUNED
from engines.gunkimono.hard import best_placement
from engines.gunkimono.judgement import Judge
from engines.gunkimono.moves import Build, Draw, Move, Place, Reward, Score
from engines.gunkimono.view import View


def reason(view: View, better: Move, worse: Move) -> str:
    board = view.board
    match better, worse:
        case Place(), Place():
            return max(_for_placing(board, better, worse))[1]
        case Score(), Score():
            return _for_scoring(board, better, worse)
        case Draw(), Draw():
            return _for_drawing(board, better, worse)
    return f"Its stronghold pays {_pay(board, better)} a turn, against {_pay(board, worse)}."


def _for_drawing(board: Board, better: Draw, worse: Draw) -> str:
    again = replace(board, phase=Phase.PLACE)
    good, poor = (
        None
        if draw.slot is None
        else best_placement(again, (board.row[draw.slot],), smalls=False)[1]
        for draw in (better, worse)
    )
    if good is None:
        return "That tile in the row has no good placement as the board lies."
    why = max(_for_placing(again, good, poor))[1] if poor else ""
    first, second = map(sq.name, good.squares)
    return f"It could go on {first} and {second} next. {why}".strip()


def _pay(board: Board, move: Move) -> int:
    return board.field.income_at(move.square) if isinstance(move, Build) else 0


def _for_placing(board: Board, better: Place, worse: Place) -> Iterator[tuple[float, str]]:
    """Each with about how many points it explains."""
    judge, me, players = Judge(board, TUNED), board.seat, board.rules.players
    lasting = min(TUNED.lasting, judge.turns_left)
    good, poor = board.after(better)[0], board.after(worse)[0]
    yield 0.1, "It leaves the next player less to gain, or your other tiles more."

    more, less = good.income(me), poor.income(me)
    yield (more - less) * (1 + lasting), f"Your strongholds then pay {more} a turn, against {less}."
    less, more = (sum(map(b.income, range(players))) - b.income(me) for b in (good, poor))
    yield (
        (more - less) * lasting / (players - 1),
        f"Your rivals' strongholds then pay {less} a turn, against {more}.",
    )

    def worth(place: Place) -> float:
        return sum(max(half.points, judge.honor_worth(half)) for half in board.yields(place))

    gain = worth(better) - worth(worse)
    more, less = (sum(half.points for half in board.yields(place)) for place in (better, worse))
    richest = max(board.yields(better), key=judge.honor_worth)
    rival = max(map(judge.honor_worth, board.yields(worse)))
    if judge.honor_worth(richest) > max(richest.points, rival):
        yield gain, _for_honor(board, richest)
    elif more > less:
        yield gain, f"Taken as points, it scores {more}, against {less}."
    elif (more := _honor(board, better)) > (less := _honor(board, worse)):
        yield gain, f"Taken as honor, it earns {more}, against {less}."
    if len(good.army.smalls) > len(poor.army.smalls):
        yield (
            TUNED.small * min(1, judge.turns_left / 5),
            "It keeps a small tile, which the other placement spends.",
        )


def _honor(board: Board, place: Place) -> int:
    return sum(half.honor for half in board.yields(place))


def _for_scoring(board: Board, better: Score, worse: Score) -> str:
    assert board.last is not None
    judge = Judge(board, TUNED)
    halves = zip(board.yields(board.last), better.rewards, worse.rewards, strict=True)
    half, reward = max(
        ((half, one) for half, one, other in halves if one is not other),
        key=lambda pair: (
            (judge.honor_worth(pair[0]) - pair[0].points) * (1 if pair[1] is Reward.HONOR else -1)
        ),
    )
    troop = story.troop_name(half.troop)
    if reward is Reward.HONOR:
        return _for_honor(board, half)
    if half.banner:
        return f"The banner would exhaust your {troop}, which then score nothing more."
    if _stronghold_row(board, half) is None:
        return (
            f"Your {troop} had all the honor that strongholds need, "
            f"and their group scored {half.points}."
        )
    if judge.turns_left < 5:
        return (
            f"The {troop} scored {half.points} at once, "
            "and honor had few turns left in which to pay."
        )
    return f"The {troop} scored {half.points} as points, and only {half.honor} as honor."


def _for_honor(board: Board, half: Yield) -> str:
    troop, now = story.troop_name(half.troop), board.army.honor[half.troop]
    if half.banner:
        return f"Its honor takes a banner for the {troop}."
    if row := _stronghold_row(board, half):
        return (
            f"Its honor lifts your {troop} from {now} to {now + half.honor}, "
            f"and a stronghold needs every troop at {row}."
        )
    if board.banners_taken(half.troop) < board.rules.banners_per_troop:
        return (
            f"Its honor lifts your {troop} from {now} to {now + half.honor}, "
            f"towards a banner at {board.rules.banner_row}."
        )
    return f"As points, the {troop} scored only {half.points}."


def _stronghold_row(board: Board, half: Yield) -> int | None:
    return next(
        (row for row in board.rules.stronghold_rows if row > board.army.honor[half.troop]), None
    )
