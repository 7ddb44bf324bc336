"""Opponents unlike the normal computer: for each game a reckless, a timid and a sly one."""

from random import Random
from typing import Any

from engines.arena import Strategy
from engines.contract import AnyGame
from engines.elements import judgement
from engines.elements import moves as elements
from engines.gunkimono import computer as gunkimono
from engines.gunkimono.judgement import Weights
from engines.kobayakawa import moves as kobayakawa
from engines.kobayakawa.odds import win_chance
from engines.krass_kariert import moves as krass_kariert
from engines.krass_kariert.cards import strength
from engines.krass_kariert.computer import cost


def always_fights(game: AnyGame, view: Any, rng: Random) -> Any:
    moves = view.legal_moves()
    return kobayakawa.Call.FIGHT if kobayakawa.Call.FIGHT in moves else rng.choice(moves)


def _fighting(game: AnyGame, view: Any, rng: Random, below: float, above: float) -> Any:
    """It fights with a card whose chance against one other is outside those bounds."""
    if kobayakawa.Call.FIGHT not in view.legal_moves():
        return game.computer_move(view, rng)
    chance = win_chance(view.hand[0], view.board.kobayakawa, view.unseen, 1)
    return kobayakawa.Call.PASS if below <= chance < above else kobayakawa.Call.FIGHT


def fights_when_sure(game: AnyGame, view: Any, rng: Random) -> Any:
    return _fighting(game, view, rng, 0, 0.8)


def bluffs(game: AnyGame, view: Any, rng: Random) -> Any:
    """With any card while nobody fights, and otherwise only with a good one."""
    return _fighting(game, view, rng, 0 if view.board.fighters else 1, 0.7)


def knocks_at_once(game: AnyGame, view: Any, rng: Random) -> Any:
    moves = view.legal_moves()
    plays = [move for move in moves if isinstance(move, elements.Play)]
    return elements.Call.KNOCK if elements.Call.KNOCK in moves else (plays or moves)[-1]


def knocks_when_sure(game: AnyGame, view: Any, rng: Random) -> Any:
    """Until then it creeps up with its lowest card, and gives up when that is gone."""
    moves, totals = view.legal_moves(), judgement.totals_of(view.board, 1 - view.me, view.unseen)
    knock = elements.Call.KNOCK
    if knock in moves and judgement.worth(view.board, view.total, knock, totals) > 1.4:
        return knock
    return moves[0] if view.hand else elements.Call.GIVE_UP


def stalls(game: AnyGame, view: Any, rng: Random) -> Any:
    """It keeps the limit low by discarding sixes and taking cards."""
    move, moves = game.computer_move(view, rng), view.legal_moves()
    delays = [delay for delay in (elements.Call.DISCARD, elements.Call.TAKE) if delay in moves]
    return delays[0] if delays and move is not elements.Call.KNOCK and rng.random() < 0.6 else move


def _by_strength(game: AnyGame, view: Any, rng: Random, pick: Any) -> Any:
    plays = [
        m for m in view.legal_moves() if isinstance(m, krass_kariert.Play) and strength(m.numbers)
    ]
    return (
        pick(plays, key=lambda play: strength(play.numbers))
        if plays
        else game.computer_move(view, rng)
    )


def plays_strongest(game: AnyGame, view: Any, rng: Random) -> Any:
    return _by_strength(game, view, rng, max)


def plays_weakest(game: AnyGame, view: Any, rng: Random) -> Any:
    return _by_strength(game, view, rng, min)


def spends_reserves(game: AnyGame, view: Any, rng: Random) -> Any:
    """It sits out the first tricks, to build up its hand."""
    reserves = [m for m in view.legal_moves() if isinstance(m, krass_kariert.Reserve)]
    return min(reserves or view.legal_moves(), key=lambda move: cost(view, move))


def climbs(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = Weights(stronghold=20, banner=1.5, exhaustion=0, small=0)
    return gunkimono.choose(view, rng, careless=False, weights=weights)


def takes_points(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = Weights(stronghold=0, banner=0, small=8)
    return gunkimono.choose(view, rng, careless=False, weights=weights)


def spoils(game: AnyGame, view: Any, rng: Random) -> Any:
    return gunkimono.choose(view, rng, careless=False, weights=Weights(rivals=5))


UNLIKE_NORMAL: dict[str, dict[str, Strategy]] = {
    "kobayakawa": {"reckless": always_fights, "timid": fights_when_sure, "sly": bluffs},
    "elements": {"reckless": knocks_at_once, "timid": knocks_when_sure, "sly": stalls},
    "krass-kariert": {"reckless": plays_strongest, "timid": plays_weakest, "sly": spends_reserves},
    "gunkimono": {"reckless": climbs, "timid": takes_points, "sly": spoils},
}
