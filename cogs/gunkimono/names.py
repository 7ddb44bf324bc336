"""Gunkimono's pieces and moves, in words."""

from collections.abc import Sequence

from bot.messages.language import Language
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score
from engines.gunkimono.tiles import Tile, Troop
from engines.phrases import Phrase

TROOP = {
    Troop.INFANTRY: Phrase("Infantry", context="a troop"),
    Troop.ARCHERS: Phrase("Archers", context="a troop"),
    Troop.SPEARMEN: Phrase("Spearmen", context="a troop"),
    Troop.CAVALRY: Phrase("Cavalry", context="a troop"),
    Troop.SAMURAI: Phrase("Samurai", context="a troop"),
}
BANNER = (
    Phrase("Dragon", context="a banner"),
    Phrase("Stork", context="a banner"),
    Phrase("Lotus", context="a banner"),
)
_SWATCHES = "🟦🟩🟨🟧🟫"


def troop_with(troop: Troop, figure: int, say: Language) -> str:
    return f"{say(TROOP[troop])} {figure}"


def small_tile(troop: Troop, say: Language) -> str:
    return f"{_SWATCHES[troop]} {say(TROOP[troop])}"


def bare_name(tile: Tile, say: Language) -> str:
    return " + ".join(troop_with(*half, say) for half in tile)


def numbered(tiles: Sequence[Tile], say: Language) -> str:
    return "; ".join(f"{number}: {bare_name(tile, say)}" for number, tile in enumerate(tiles, 1))


def placement(place: Place, say: Language) -> str:
    on = (
        Phrase("{troop} on {square}")
        if len(place.tile) == 2
        else Phrase("small {troop} on {square}")
    )
    halves = zip(place.tile, place.squares, strict=True)
    return say.listed(say(on, troop=TROOP[half.troop], square=sq.name(at)) for half, at in halves)


def placement_with_icons(place: Place, say: Language) -> str:
    """Name a placement with its icons, which tell apart two tiles of the same troops."""
    if len(place.tile) == 1:
        troop, square = TROOP[place.tile[0].troop], sq.name(place.squares[0])
        return say("Small {troop} on {square}", troop=troop, square=square)
    return say.listed(
        say("{troop} on {square}", troop=troop_with(*half, say), square=sq.name(at))
        for half, at in zip(place.tile, place.squares, strict=True)
    )


def banner_warning(troops: Sequence[Troop], say: Language) -> str:
    spent = [TROOP[troop] for troop in troops]
    if len(spent) == 2:
        return say("🚩 It takes two banners and **exhausts {troops}**.", troops=spent)
    return say("🚩 It takes a banner and **exhausts {troop}**.", troop=spent[0]) if spent else ""


def support_cost(place: Place, say: Language) -> str:
    if place.support is None:
        return ""
    return say("It spends your **small {troop}** as a support.", troop=TROOP[place.support])


def gain(reward: Reward, amount: int, say: Language) -> str:
    if reward is Reward.POINTS:
        return say("{n} point", "{n} points", n=amount)
    return say("{honor} honor", honor=amount)


def draws_left(board: Board, say: Language) -> str:
    if board.safe_draws:
        return say("At least {n} draw left", "At least {n} draws left", n=board.safe_draws + 1)
    return say("End tile: 1 in {tiles}", tiles=board.stack_size)


def move_name(board: Board, move: Move, say: Language) -> str:
    match move:
        case Place(support=None):
            return placement_with_icons(move, say)
        case Place(support=Troop() as troop):
            return say(
                "{placement}, supported by small {troop}",
                placement=placement_with_icons(move, say),
                troop=TROOP[troop],
            )
        case Score(rewards):
            assert board.last is not None
            return _score_name(
                board, list(zip(board.yields(board.last), rewards, strict=True)), say
            )
        case Build(square):
            return say("Build on {square}", square=sq.name(square))
        case Draw(None):
            return say("Draw from the stack", context="a tile")
        case Draw(int(slot)):
            return say("Draw {slot}: {tile}", slot=slot + 1, tile=bare_name(board.row[slot], say))
        case Call.DECLINE:
            return say("Do not build yet")
    return say("Pass", context="no tile can be placed")


def _score_name(board: Board, halves: Sequence[tuple[Yield, Reward]], say: Language) -> str:
    """Say what each half gets, such as "3 points + Archers 4→9"."""

    def name(half: Yield, reward: Reward) -> str:
        if reward is Reward.POINTS:
            return gain(reward, half.points, say)
        now = board.army.honor[half.troop]
        return f"{say(TROOP[half.troop])} {now}→{now + half.honor}{'🚩' * half.banner}"

    scoring = (name(*each) for each in halves if not board.army.exhausted(each[0].troop))
    return " + ".join(scoring) or say("Score nothing")
