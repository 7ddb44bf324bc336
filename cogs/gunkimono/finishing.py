"""The screens that follow a placement: scoring, building, and the draw that confirms the turn."""

from dataclasses import replace
from itertools import product

from bot.gamekit.controls import draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Tone, lines
from bot.messages.words import listed
from cogs.gunkimono import pictures, story
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Place, Reward, Score
from engines.gunkimono.tiles import TROOPS, code
from engines.gunkimono.view import View


def score_step(scene: Scene[View], turn: Turn) -> list[Block]:
    board, place = turn.board, turn.board.last
    assert place is not None
    yields = board.yields(place)

    def rewards(half: Yield) -> tuple[Reward, ...]:
        """An exhausted troop scores nothing either way."""
        return (Reward.POINTS,) if board.army.exhausted(half.troop) else tuple(Reward)

    scores = map(Score, product(*map(rewards, yields)))
    buttons = [
        Button(story.move_name(board, score), turn.then(score), Tone.MAIN) for score in scores
    ]
    words = lines(
        *_income_changes(scene, turn.boards[0], board),
        story.banner_warning([half.troop for half in yields if half.banner]),
        f"Score the **{' + '.join(story.troop_name(half.troop) for half in yields)}**:",
    )
    return [battlefield(board), words, _support(turn, place), Buttons([*buttons, *_back(turn)])]


def build_step(turn: Turn) -> list[Block]:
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
            battlefield(board, marked=squares),
            "Which square? It can never be covered, so a central one keeps a group together.",
            Menu(
                "Choose a square",
                [Choice(sq.name(s), turn.then(Build(s))) for s in sq.each(squares)],
            ),
            Buttons(_back(turn)),
        ]

    def choice(group: sq.Squares) -> Choice:
        first = next(sq.each(group))
        troop, pays = story.troop_name(board.field.troop_at(first)), group.bit_count() - 1
        return Choice(
            f"{troop} at {sq.name(first)}: pays {pays} a turn",
            turn.then(f"group {sq.name(first)}"),
            " ".join(map(sq.name, sq.each(group))),
        )

    others = [Choice("A lone square…", turn.then("group"), "Pays nothing yet")] if lone else []
    return [
        battlefield(board),
        "🏯 **You have earned a stronghold.** It pays its group's size minus 1, from this turn on.",
        Menu("Choose a group", [*map(choice, paying), *others]),
        Buttons([Button("Not now", turn.then(Call.DECLINE)), *_back(turn)]),
    ]


def confirm_step(turn: Turn) -> list[Block]:
    board = turn.board
    if turn.complete:
        confirm = Button("Confirm", turn.confirm(), Tone.GOOD)
        return [battlefield(board), _summary(turn), Buttons([confirm, *_back(turn)])]
    draws = [
        Button(f"Draw {slot + 1}", turn.confirm(Draw(slot)), Tone.GOOD)
        for slot, tile in enumerate(board.row)
        if turn.view.my_turn or tile not in board.row[:slot]
    ]
    unseen = Button("Draw from the stack", turn.confirm(Draw(None)), Tone.GOOD)
    return [
        pictures.with_row(board),
        lines(_summary(turn), "Draw a tile to **confirm**."),
        Buttons(draws),
        Buttons([unseen, *_back(turn)]),
    ]


def _income_changes(scene: Scene[View], before: Board, after: Board) -> list[str]:
    changes = [
        f"{scene.name(seat)} **{before.income(seat)} → {after.income(seat)}**"
        for seat in scene.seats
        if before.income(seat) != after.income(seat)
    ]
    return [f"🏯 Income: {listed(changes)}"] if changes else []


def _support(turn: Turn, place: Place) -> Block:
    if place.support is None or not turn.moves:
        return ""
    supports = [
        Choice(
            f"Support: small {story.troop_name(troop)}",
            turn.with_steps(replace(place, support=troop)),
            chosen=troop == place.support,
        )
        for troop in turn.boards[0].army.smalls
    ]
    return Menu("Choose a support", supports)


def _summary(turn: Turn) -> str:
    """What the picture does not show."""
    seat = turn.view.me
    before, after = turn.boards[0].armies[seat], turn.board.armies[seat]
    income = f", with {turn.board.income(seat)} of income" if after.strongholds else ""
    honor = [
        f"{story.troop_name(troop)} **{after.honor[troop]}**"
        for troop in TROOPS
        if after.honor[troop] != before.honor[troop]
    ]
    return lines(
        f"Points: {before.points} → **{after.points}**{income}",
        f"Honor rises to {listed(honor)}" if honor else None,
        *(story.support_cost(made) for made in turn.moves if isinstance(made, Place)),
        story.banner_warning([troop for troop, _ in after.banners[len(before.banners) :]]),
    )


def _back(turn: Turn) -> list[Button]:
    action = _previous(turn)
    return [Button("Back", action)] if action else []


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
