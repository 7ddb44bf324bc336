"""The screens that follow a placement: scoring, building, and the draw that confirms the turn."""

from dataclasses import replace
from itertools import product

from bot.gamekit.controls import back_button, confirm_button, draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Tone, lines
from bot.messages.language import Language
from cogs.gunkimono import names, pictures
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Place, Reward, Score
from engines.gunkimono.tiles import TROOPS, code
from engines.gunkimono.view import View
from engines.phrases import Phrase


def score_step(scene: Scene[View], turn: Turn) -> list[Block]:
    board, place, say = turn.board, turn.board.last, scene.say
    assert place is not None
    yields = board.yields(place)

    def rewards(half: Yield) -> tuple[Reward, ...]:
        """List a half's rewards. An exhausted troop scores nothing either way, so it gets one."""
        return (Reward.POINTS,) if board.army.exhausted(half.troop) else tuple(Reward)

    scores = map(Score, product(*map(rewards, yields)))
    buttons = [
        Button(names.move_name(board, score, say), turn.then(score), Tone.MAIN) for score in scores
    ]
    troops = " + ".join(say(names.TROOP[half.troop]) for half in yields)
    words = lines(
        *_income_changes(scene, turn.boards[0], board),
        names.banner_warning([half.troop for half in yields if half.banner], say),
        say("Score the **{troops}**:", troops=troops),
    )
    return [
        battlefield(board, say),
        words,
        _support(turn, place, say),
        Buttons([*buttons, *_back(turn, say)]),
    ]


def build_step(turn: Turn, say: Language) -> list[Block]:
    board = turn.board
    sites = sorted(board.sites(), key=int.bit_count, reverse=True)
    paying = [site for site in sites if site.bit_count() > 1]
    lone = sum(sites) - sum(paying)
    if turn.step == "group":
        wanted = sum(1 << square for square in turn.squares[:1])
        squares = next((site for site in sites if site & wanted), 0) if wanted else lone
        if not squares:
            raise UnknownControl
        return [
            battlefield(board, say, marked=squares),
            say("Which square? It can never be covered, so a central one keeps a group together."),
            Menu(
                say("Choose a square"),
                [Choice(sq.name(s), turn.then(Build(s))) for s in sq.each(squares)],
            ),
            Buttons(_back(turn, say)),
        ]

    def choice(group: sq.Squares) -> Choice:
        first = next(sq.each(group))
        troop, pays = names.TROOP[board.field.troop_at(first)], group.bit_count() - 1
        return Choice(
            say(
                "{troop} at {square}: pays {pays} a turn",
                troop=troop,
                square=sq.name(first),
                pays=pays,
            ),
            turn.then(f"group {sq.name(first)}"),
            " ".join(map(sq.name, sq.each(group))),
        )

    choices = list(map(choice, paying))
    if lone:
        choices.append(Choice(say("A lone square…"), turn.then("group"), say("Pays nothing yet")))
    return [
        battlefield(board, say),
        say(
            "🏯 **You have earned a stronghold.** It pays its group's size minus 1, "
            "from this turn on."
        ),
        Menu(say("Choose a group"), choices),
        Buttons([Button(say("Not now"), turn.then(Call.DECLINE)), *_back(turn, say)]),
    ]


def confirm_step(turn: Turn, say: Language) -> list[Block]:
    board = turn.board
    if turn.complete:
        confirm = confirm_button(say, turn.confirm())
        return [battlefield(board, say), _summary(turn, say), Buttons([confirm, *_back(turn, say)])]
    draws = [
        Button(say("Draw {slot}", slot=slot + 1), turn.confirm(Draw(slot)), Tone.GOOD)
        for slot, tile in enumerate(board.row)
        if turn.view.my_turn or tile not in board.row[:slot]
    ]
    unseen = Button(names.move_name(board, Draw(None), say), turn.confirm(Draw(None)), Tone.GOOD)
    return [
        pictures.with_row(board, say),
        lines(_summary(turn, say), say("Draw a tile to **confirm**.")),
        Buttons(draws),
        Buttons([unseen, *_back(turn, say)]),
    ]


def _income_changes(scene: Scene[View], before: Board, after: Board) -> list[str]:
    changes = [
        f"{scene.name(seat)} **{before.income(seat)} → {after.income(seat)}**"
        for seat in scene.seats
        if before.income(seat) != after.income(seat)
    ]
    return [scene.say("🏯 Income: {changes}", changes=changes)] if changes else []


def _support(turn: Turn, place: Place, say: Language) -> Block:
    if place.support is None or not turn.moves:
        return ""
    supports = [
        Choice(
            say("Support: small {troop}", troop=names.TROOP[troop]),
            turn.with_steps(replace(place, support=troop)),
            chosen=troop == place.support,
        )
        for troop in turn.boards[0].army.smalls
    ]
    return Menu(say("Choose a support"), supports)


def _summary(turn: Turn, say: Language) -> str:
    """Sum up what the turn does beyond the picture: points, honor, supports and banners."""
    seat = turn.view.me
    before, after = turn.boards[0].armies[seat], turn.board.armies[seat]
    points = (
        Phrase("Points: {before} → **{after}**, with {income} of income")
        if after.strongholds
        else Phrase("Points: {before} → **{after}**")
    )
    honor = [
        f"{say(names.TROOP[troop])} **{after.honor[troop]}**"
        for troop in TROOPS
        if after.honor[troop] != before.honor[troop]
    ]
    return lines(
        say(points, before=before.points, after=after.points, income=turn.board.income(seat)),
        say("Honor rises to {honor}", honor=honor) if honor else None,
        *(names.support_cost(made, say) for made in turn.moves if isinstance(made, Place)),
        names.banner_warning([troop for troop, _ in after.banners[len(before.banners) :]], say),
    )


def _back(turn: Turn, say: Language) -> list[Button]:
    action = _previous(turn)
    return [back_button(say, action)] if action else []


def _previous(turn: Turn) -> Action | None:
    if turn.step:
        return turn.upto(len(turn.moves))
    match turn.moves:
        case []:
            return None
        case [Place(tile, squares)] if not turn.by_shortcut:
            return draft(
                f"tile {code(tile)}" + (f" {sq.name(squares[0])}" if len(tile) == 2 else "")
            )
        case [_]:
            return draft()
    return turn.upto(-1)
