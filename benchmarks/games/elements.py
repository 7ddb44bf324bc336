"""Elements' planner, opponents and trial sizes. The planner replies to the opponent's next move."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from benchmarks.games import Calibration, Friends, Profile, Strength
from bot.gamekit.controls import choose
from bot.messages.actions import Action
from engines.contract import AnyGame
from engines.elements import computer, judgement
from engines.elements.moves import Call, Play
from engines.elements.plan import Otherwise, Plan
from engines.elements.view import View

_PARTICULAR_REPLIES = 3  # as many as a person would bother with


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """Its most frequent reply for any move, and a few exceptions, knocks first."""
    outcomes = look().outcomes()
    replies = {m: computer.choose(v, rng, careless=False) for m, v in outcomes.items()}
    if not replies:
        return
    ((usual, _),) = Counter(replies.values()).most_common(1)
    exceptions = sorted(
        (move for move, reply in replies.items() if reply != usual),
        key=lambda move: Call.KNOCK not in (replies[move], usual) or replies[move] is Call.GIVE_UP,
    )
    yield choose(Plan(otherwise=Otherwise(usual)))
    for move in exceptions[:_PARTICULAR_REPLIES]:
        yield choose(Plan(replies=((outcomes[move].board.limit, replies[move]),)))


def knocks_at_once(game: AnyGame, view: Any, rng: Random) -> Any:
    moves = view.legal_moves()
    plays = [move for move in moves if isinstance(move, Play)]
    return Call.KNOCK if Call.KNOCK in moves else (plays or moves)[-1]


def knocks_when_sure(game: AnyGame, view: Any, rng: Random) -> Any:
    """Until then it creeps up with its lowest card, and gives up when that is gone."""
    moves, totals = view.legal_moves(), judgement.totals_of(view.board, 1 - view.me, view.unseen)
    knock = Call.KNOCK
    if knock in moves and judgement.worth(view.board, view.total, knock, totals) > 1.4:
        return knock
    return moves[0] if view.hand else Call.GIVE_UP


def stalls(game: AnyGame, view: Any, rng: Random) -> Any:
    """It keeps the limit low by discarding sixes and taking cards."""
    move, moves = game.computer_move(view, rng), view.legal_moves()
    delays = [delay for delay in (Call.DISCARD, Call.TAKE) if delay in moves]
    return delays[0] if delays and move is not Call.KNOCK and rng.random() < 0.6 else move


PROFILE = Profile(
    planner=taps,
    opponents={"reckless": knocks_at_once, "timid": knocks_when_sure, "sly": stalls},
    strength=Strength(effort=0.1, quick_games=400, hard_games=100, style_games=60, ismcts_games=60),
    calibration=Calibration(effort=0.1, games=200),
    friends=[Friends("Elements, to 6", people=2, options={}, games=60, target_hours=26)],
    planning_games=200,
    duration_games=60,
    target_moves_per_second=50_000,
)
