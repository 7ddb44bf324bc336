"""Gunkimono's pieces and events, in words."""

from bot.ui.scene import Scene
from bot.ui.words import counted, listed
from engines.events import Event
from engines.gunkimono import events
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Place, Reward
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


def placement(place: Place) -> str:
    halves = zip(place.tile, place.squares, strict=True)
    where = listed(f"{troop_name(half.troop)} on {sq.name(square)}" for half, square in halves)
    return where if len(place.tile) == 2 else f"small {where}"


def gain(reward: Reward, amount: int) -> str:
    return counted(amount, "point") if reward is Reward.POINTS else f"{amount} honor"


def nearness(board: Board) -> str:
    if board.safe_draws:
        return f"{counted(board.safe_draws, 'safe draw')} left"
    return f"1 in {board.stack_size} draws ends it"


def grid(board: Board) -> str:
    """The battlefield, for those who cannot see its picture."""
    field, printed = board.field, board.rules.printed

    def cell(square: sq.Square) -> str:
        mark = "#" if field.fortified >> square & 1 else " .:"[field.icons_in(1 << square)]
        return f"{field.troop_at(square).letter}{field.height_at(square)}{mark}".ljust(4)

    columns = range(len(printed[0]))
    rows = [
        f"{row + 1} {''.join(cell(row * sq.STRIDE + column) for column in columns)}".rstrip()
        for row in range(len(printed))
    ]
    legend = ", ".join(f"{troop.letter} {troop.name.lower()}" for troop in TROOPS)
    return "\n".join(
        [
            "```",
            f"  {'   '.join(sq.COLUMNS[: len(columns)])}",
            *rows,
            "```",
            f"-# {legend}; then height; dots are icons, # a stronghold",
        ]
    )


def tell(event: Event, scene: Scene[View]) -> str | None:
    match event:
        case events.Placed(seat, place):
            support = "" if place.support is None else ", with a support"
            return f"{scene.name(seat)} placed {placement(place)}{support}."
        case events.Passed(seat):
            return f"{scene.name(seat)} could place nothing, and passed."
        case events.Scored(_, gains):
            scored = listed(
                f"{gain(reward, amount)} for {troop_name(troop)}" for troop, reward, amount in gains
            )
            return f"-# Scored {scored}"
        case events.TookBanner(seat, troop, depth):
            return (
                f"**{scene.name(seat)} took the {BANNER_NAMES[depth]} banner** of the "
                f"{troop_name(troop)}."
            )
        case events.SawBanner(_, value):
            return f"Your banner is worth **{value}**."
        case events.Built(seat, square):
            return f"**{scene.name(seat)} built a stronghold** on {sq.name(square)}."
        case events.Earned(_, income):
            return f"-# Earned {income} in income"
        case events.Drew(_, tile):
            return f"-# Drew {tile_name(tile) if tile else 'from the stack'}"
        case events.SawTile(_, tile):
            return f"-# It was {tile_name(tile)}"
        case events.Ended(by_end_tile):
            cause = "The end tile came up" if by_end_tile else "Nobody could place"
            return f"**{cause}**, and the banners were revealed."
    return None
