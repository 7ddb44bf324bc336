"""Making, cancelling and following plans."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables import turns
from bot.tables.table import Table
from data.records import Mover, Status
from engines.contract import IllegalMove
from engines.plans import MalformedPlan, PlanDropped


def require_same_hand(table: Table, user_id: int, moves_seen: int) -> int:
    """Others may move while someone is planning, so long as that person's cards stay the same."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    own_move_since = table.last_move_of(user_id) >= moves_seen
    if own_move_since or not table.round_start <= moves_seen <= len(table.moves):
        raise Refusal("That button was from earlier in the game, so your plan is unchanged.")
    return seat


def plan(table: Table, user_id: int, moves_seen: int, text: str) -> Table:
    """Set a plan, or cancel it with no text. If the turn has come meanwhile, it runs at once."""
    seat = require_same_hand(table, user_id, moves_seen)
    try:
        text = text and str(table.game.parse_plan(text))
    except MalformedPlan:
        raise Refusal("That is not a plan for this game.") from None
    if table.to_move == seat:
        if text and table.state and table.state.mid_turn:
            raise Refusal("Finish your turn first.")
        table = replace(table, attending=user_id)
    return table.seen_by(user_id).with_seat(seat, plan=text, dropped="")


def followed(table: Table) -> Table:
    """The table once every plan whose moment has come has run or been dropped."""
    while (
        (seat := table.to_move) is not None and not table.paused and (made := table.plan_of(seat))
    ):
        try:
            move, rest = made.follow(table.view(seat))
            left = table.with_seat(seat, plan=str(rest or ""))
            if move is None:
                return left
            table = turns.moved(left, str(move), Mover.PLAN)
        except (PlanDropped, IllegalMove) as reason:
            return table.with_seat(seat, plan="", dropped=str(reason))
    return table
