"""Why one move of Gunkimono is better than another."""

from collections.abc import Iterator

from cogs.gunkimono import story
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.computer import TUNED
from engines.gunkimono.judgement import Judge
from engines.gunkimono.moves import Build, Draw, Move, Place, Reward, Score
from engines.gunkimono.view import View


def reason(view: View, better: Move, worse: Move) -> str:
    board = view.board
    match better, worse:
        case Place(), Place():
            return max(_for_placing(board, better, worse))[1]
        case Score(good), Score(poor):
            assert board.last is not None
            halves = zip(board.yields(board.last), good, poor, strict=True)
            return max(
                _for_reward(board, half, one) for half, one, other in halves if one is not other
            )[1]
        case Draw(), _:
            return "That tile has the better placements on the board as it lies."
    return f"Its stronghold pays {_pay(board, better)} a turn, against {_pay(board, worse)}."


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
    if judge.honor_worth(richest) > richest.points:
        yield gain, _for_reward(board, richest, Reward.HONOR)[1]
    elif more > less:
        yield gain, f"Taken as points, it scores {more}, against {less}."
    if len(good.army.smalls) > len(poor.army.smalls):
        yield (
            TUNED.small * min(1, judge.turns_left / 5),
            "It keeps a small tile, which the other placement spends.",
        )


def _for_reward(board: Board, half: Yield, reward: Reward) -> tuple[float, str]:
    judge, troop, now = (
        Judge(board, TUNED),
        story.troop_name(half.troop),
        board.army.honor[half.troop],
    )
    weight = abs(judge.honor_worth(half) - half.points)
    needed = next((row for row in board.rules.stronghold_rows if row > now), None)
    if reward is Reward.HONOR and half.banner:
        return weight, f"Its honor takes a banner for the {troop}."
    if reward is Reward.HONOR and needed and judge.turns_left > 1:
        return (
            weight,
            (
                f"Its honor lifts your {troop} from {now} to {now + half.honor}, "
                f"and a stronghold needs every troop at {needed}."
            ),
        )
    if reward is Reward.HONOR:
        return (
            weight,
            (
                f"Its honor lifts your {troop} from {now} to {now + half.honor}, "
                f"towards a banner at {board.rules.banner_row}."
            ),
        )
    if half.banner:
        return weight, f"The banner would exhaust your {troop}, which then score nothing more."
    if needed is None:
        return (
            weight,
            (
                f"Your {troop} had all the honor that a stronghold needs, "
                f"and their group scored {half.points}."
            ),
        )
    return (
        weight,
        f"The {troop} scored {half.points} at once, and honor had few turns left in which to pay."
        if judge.turns_left < 5
        else f"The {troop} scored {half.points} in points, against {half.honor} in honor.",
    )
