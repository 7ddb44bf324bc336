"""Deciding ahead: making, changing and following plans, and binding oneself to a move."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.tables import history, turns
from bot.tables.table import Table
from data.records import Mover, Status
from engines.contract import IllegalMove, MalformedMove
from engines.plans import MalformedPlan, Plan, PlanDropped


def require_same_hand(
    table: Table, user_id: int, moves_seen: int, *, despite_plan: bool = False
) -> int:
    """Return a person's seat, or refuse if their own cards have changed since they looked."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    own_moves_since = [
        move
        for move in table.moves[moves_seen:]
        if move.seat == seat and not (despite_plan and move.mover is Mover.PLAN)
    ]
    if own_moves_since or not table.round_start <= moves_seen <= len(table.moves):
        raise Refusal("That button was from earlier in the game.")
    return seat


def choose(table: Table, user_id: int, moves_seen: int, text: str) -> Table:
    """Add a choice to a person's plan. If their turn has come, it is played at once."""
    chosen = _parsed(table, text)
    seat = require_same_hand(table, user_id, moves_seen, despite_plan=chosen.spans_turns)
    if objection := chosen.objection(table.view(seat)):
        raise Refusal(objection)
    if table.to_move == seat:
        _require_seen(table, moves_seen)
    seen = table if moves_seen == len(table.moves) else history.state_after(table, moves_seen)
    earlier = table.plan_of(seat)
    chosen = (earlier.plus(chosen) if earlier else chosen).chosen_on(seen.view(seat))
    return _chosen_by(table, user_id).with_seat(seat, plan=str(chosen), dropped="")


def cancel(table: Table, user_id: int, moves_seen: int) -> Table:
    seat = require_same_hand(table, user_id, moves_seen, despite_plan=True)
    return _chosen_by(table, user_id).with_seat(seat, plan="", dropped="")


def commit(table: Table, user_id: int, moves_seen: int, notation: str) -> Table:
    """Bind the seat to a move, whoever may come to hold it, in return for what the move shows."""
    seat = require_same_hand(table, user_id, moves_seen)
    _require_seen(table, moves_seen)
    bound = table.with_seat(seat, committed=notation)
    try:
        if bound.committed_view(seat) is None:
            raise Refusal("That move cannot be made ahead of your turn.")
    except MalformedMove:
        raise Refusal("That is not a move in this game.") from None
    return turns.with_plans_trimmed(_chosen_by(bound, user_id))


def with_plans_played(table: Table) -> Table:
    """Play or drop every choice made ahead whose moment has come.

    So a table never rests at a decision that its seat is bound to, and nobody can make another.
    """
    while (seat := table.to_move) is not None:
        if table.committed_view(seat):
            table = turns.moved(table, table.seats[seat].committed, Mover.PLAN)
            continue
        if (made := table.plan_of(seat)) is None:
            break
        try:
            move, rest = made.follow(view := table.view(seat))
            left = turns.with_plan_cut(table, seat, rest, made.remark(view))
            if move is None:
                return left
            table = turns.moved(left, str(move), Mover.PLAN)
        except PlanDropped as drop:
            return turns.with_plan_cut(table, seat, drop.rest, drop.reason)
        except IllegalMove as illegal:
            return turns.with_plan_cut(table, seat, None, illegal.reason)
    return table


def _require_seen(table: Table, moves_seen: int) -> None:
    if moves_seen != len(table.moves):
        raise Refusal(
            "The game has moved on since that screen, so nothing was played. Choose again."
        )


def _parsed(table: Table, text: str) -> Plan[Any, Any]:
    with suppress(MalformedPlan, MalformedMove):
        if (chosen := table.game.parse_plan(text)).offered:
            return chosen
    raise Refusal("That is not a plan for this game.")


def _chosen_by(table: Table, user_id: int) -> Table:
    on_turn = table.to_move == table.seat_of(user_id)
    return replace(
        table.pressed_by(user_id), last_clicker=user_id if on_turn else table.last_clicker
    )
