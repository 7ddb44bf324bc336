"""Gunkimono's pieces and events, in words."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines
from bot.messages.words import counted, listed
from engines.events import Event
from engines.gunkimono import events
from engines.gunkimono import squares as sq
from engines.gunkimono.army import Army
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score
from engines.gunkimono.tiles import TROOPS, Tile, Troop
from engines.gunkimono.view import View

BANNER_NAMES = ("Dragon", "Stork", "Lotus")
SWATCHES = "🟦🟩🟨🟧🟫"


def troop_name(troop: Troop) -> str:
    return troop.name.capitalize()


def tile_name(tile: Tile) -> str:
    """Each half with its icons, such as "🟦 Infantry 1 + 🟩 Archers 2"."""
    if len(tile) == 1:
        return f"{SWATCHES[tile[0].troop]} Small {troop_name(tile[0].troop)}"
    return " + ".join(f"{SWATCHES[troop]} {troop_name(troop)} {icons}" for troop, icons in tile)


def bare_name(tile: Tile) -> str:
    return " + ".join(f"{troop_name(troop)} {icons}" for troop, icons in tile)


def placement(place: Place) -> str:
    halves = zip(place.tile, place.squares, strict=True)
    where = listed(f"{troop_name(half.troop)} on {sq.name(square)}" for half, square in halves)
    return where if len(place.tile) == 2 else f"small {where}"


def placement_with_icons(place: Place) -> str:
    """Two tiles of the same troops differ in nothing else."""
    if len(place.tile) == 1:
        return f"Small {troop_name(place.tile[0].troop)} on {sq.name(place.squares[0])}"
    halves = zip(place.tile, place.squares, strict=True)
    return listed(f"{troop_name(troop)} {icons} on {sq.name(at)}" for (troop, icons), at in halves)


def banner_warning(troops: Sequence[Troop]) -> str:
    if len(troops) == 2:
        return f"🚩 It takes two banners and **exhausts {listed(map(troop_name, troops))}**."
    return f"🚩 It takes a banner and **exhausts {troop_name(troops[0])}**." if troops else ""


def support_cost(place: Place) -> str:
    if place.support is None:
        return ""
    return f"It spends your **small {troop_name(place.support)}** as a support."


def gain(reward: Reward, amount: int) -> str:
    return counted(amount, "point") if reward is Reward.POINTS else f"{amount} honor"


def nearness(board: Board) -> str:
    if board.safe_draws:
        return f"At least {counted(board.safe_draws + 1, 'draw')} left"
    return f"1 draw in {board.stack_size} ends it"


def numbered(tiles: Sequence[Tile]) -> str:
    return "; ".join(f"{number}: {bare_name(tile)}" for number, tile in enumerate(tiles, 1))


def in_full(scene: Scene[View]) -> str:
    """The board, the row and every army, for those who cannot see the pictures."""
    return lines(squares(scene.view.board), armies(scene))


def squares(board: Board) -> str:
    rows = groupby(sq.each(board.field.squares), lambda square: square // sq.STRIDE)
    return lines(
        "Each square gives its troop and height, and a ^ for each stronghold icon.",
        *(", ".join(_square(board, square) for square in row) for _, row in rows),
    )


def armies(scene: Scene[View]) -> str:
    board, rules = scene.view.board, scene.view.board.rules
    spare = (f"{troop_name(t)} {rules.banners_per_troop - board.banners_taken(t)}" for t in TROOPS)
    return lines(
        f"**Row:** {numbered(board.row)}",
        f"**Honor** earns strongholds at {listed(rules.stronghold_rows)}, "
        f"and a banner at {rules.banner_row}.",
        f"**Banners left:** {listed(spare)}",
        *(f"**{scene.name(seat)}:** {_army(army)}" for seat, army in enumerate(board.armies)),
    )


def _square(board: Board, square: sq.Square) -> str:
    field = board.field
    height = "stronghold" if field.fortified >> square & 1 else field.height_at(square)
    icons = "^" * field.icons_in(1 << square)
    return f"{sq.name(square)} {troop_name(field.troop_at(square))} {height}{icons}"


def _army(army: Army) -> str:
    facts = {
        "Honor": [f"{troop_name(troop)} {army.honor[troop]}" for troop in TROOPS],
        "Small tiles": list(map(troop_name, army.smalls)),
        "Strongholds": list(map(sq.name, army.strongholds)),
        "Banners": [
            f"{BANNER_NAMES[depth]} of the {troop_name(troop)}" for troop, depth in army.banners
        ],
    }
    return " ".join(f"{name}: {listed(items)}." for name, items in facts.items() if items)


def _reward_name(board: Board, half: Yield, reward: Reward) -> str:
    if board.army.exhausted(half.troop):
        return "nothing"
    return gain(reward, half.amount(reward)) + (
        " 🚩" if half.banner and reward is Reward.HONOR else ""
    )


def move_name(board: Board, move: Move) -> str:
    match move:
        case Place(support=None):
            return placement_with_icons(move)
        case Place(support=Troop() as troop):
            return f"{placement_with_icons(move)}, supported by small {troop_name(troop)}"
        case Score(rewards):
            assert board.last is not None
            return " + ".join(map(partial(_reward_name, board), board.yields(board.last), rewards))
        case Build(square):
            return f"Build on {sq.name(square)}"
        case Draw(None):
            return "Draw from the stack"
        case Draw(int(slot)):
            return f"Draw {slot + 1}: {bare_name(board.row[slot])}"
    return "Do not build yet" if move is Call.DECLINE else "Pass"


def tell(event: Event, scene: Scene[View]) -> str | None:
    match event:
        case events.Dealt(_, hand):
            return f"You were dealt {'; '.join(map(bare_name, hand))}."
        case events.Placed(seat, place):
            support = "" if place.support is None else ", with a support"
            return f"{scene.name(seat)} placed {placement(place)}{support}."
        case events.Passed(seat):
            return f"{scene.name(seat)} could place nothing, and passed."
        case events.Scored(_, gains):
            return Aside(f"Scored {listed(gain(reward, amount) for _, reward, amount in gains)}")
        case events.TookBanner(seat, troop, depth):
            return (
                f"**{scene.name(seat)} took the {BANNER_NAMES[depth]} banner** of the "
                f"{troop_name(troop)}."
            )
        case events.SawBanner(_, value):
            return Aside(f"Your banner is worth **{value}**")
        case events.Built(seat, square):
            return f"**{scene.name(seat)} built a stronghold** on {sq.name(square)}."
        case events.Earned(_, income):
            return Aside(f"Income {income}")
        case events.Drew(_, tile):
            return Aside(f"Drew {bare_name(tile) if tile else 'from the stack'}")
        case events.SawTile(_, tile):
            return Aside(f"It was {bare_name(tile)}")
        case events.Ended(by_end_tile):
            cause = "The end tile came up" if by_end_tile else "Nobody could place"
            return f"**{cause}**, and the banners were revealed."
    return None
