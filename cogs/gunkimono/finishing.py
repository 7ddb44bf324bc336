"""The screens that follow a placement: scoring, building, and the draw that confirms the turn."""

from dataclasses import replace

from bot.gamekit.controls import draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Tone, lines, small
from bot.messages.words import counted, listed
from cogs.gunkimono import pictures, story
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Place, Score
from engines.gunkimono.tiles import TROOPS, code
from engines.gunkimono.tiles import small as small_tile
from engines.gunkimono.view import View


def score_step(scene: Scene[View], turn: Turn) -> list[Block]:
    board, place = turn.board, turn.board.last
    assert place is not None
    yields = board.yields(place)

    def label(score: Score) -> str:
        return " + ".join(
            f"{story.SWATCHES[y.troop]} {story.gain(reward, y.amount(reward))}"
            for y, reward in zip(yields, score.rewards, strict=True)
        )

    scores = [move for move in board.moves_with(()) if isinstance(move, Score)]
    halves = (
        _half(board, gain, square) for gain, square in zip(yields, place.squares, strict=True)
    )
    return [
        battlefield(board),
        lines(*halves, *_income_changes(scene, turn.boards[0], board)),
        *_support(turn, place),
        Buttons([Button(label(score), turn.then(score), Tone.MAIN) for score in scores]),
        _back(turn),
    ]


def build_step(turn: Turn) -> list[Block]:
    board = turn.board
    sites = sorted(board.sites(), key=int.bit_count, reverse=True)
    if turn.square is not None:
        group = next((site for site in sites if site >> turn.square & 1), None)
        if group is None:
            raise UnknownControl
        return [
            battlefield(board, marked=group),
            "Which square? It can never be covered, so a central one keeps the group together.",
            Menu(
                "Choose a square", [Choice(sq.name(s), turn.then(Build(s))) for s in sq.each(group)]
            ),
            _back(turn),
        ]

    def choice(group: sq.Squares) -> Choice:
        first, size = next(sq.each(group)), group.bit_count()
        label = (
            f"{story.troop_name(board.field.troop_at(first))} at {sq.name(first)}: "
            f"pays {size - 1} a turn"
        )
        step = Build(first) if size == 1 else f"group {sq.name(first)}"
        return Choice(label, turn.then(step), " ".join(map(sq.name, sq.each(group))))

    return [
        battlefield(board),
        "🏯 **You have earned a stronghold.** It pays its group's size minus 1, from this turn on.",
        Menu("Choose a group", list(map(choice, sites))),
        Buttons([Button("Not now", turn.then(Call.DECLINE))]),
        _back(turn),
    ]


def confirm_step(turn: Turn) -> list[Block]:
    board = turn.board
    blocks: list[Block] = [battlefield(board), _summary(turn)]
    if turn.complete:
        return [*blocks, Buttons([Button("Confirm", turn.confirm(), Tone.GOOD)]), _back(turn)]
    draws = [
        Button(f"Draw {story.bare_name(tile)}", turn.confirm(Draw(slot)), Tone.GOOD)
        for slot, tile in enumerate(board.row)
        if turn.view.my_turn or tile not in board.row[:slot]
    ]
    return [
        *blocks,
        pictures.tray("The row", board.row),
        "Draw a tile to **confirm your turn**.",
        Buttons([*draws, Button("Draw from the stack", turn.confirm(Draw(None)), Tone.GOOD)]),
        _back(turn),
    ]


def _half(board: Board, gain: Yield, square: sq.Square) -> str:
    troop, now = story.troop_name(gain.troop), board.army.honor[gain.troop]
    heading = f"{story.SWATCHES[gain.troop]} {troop} on {sq.name(square)}"
    if board.army.exhausted(gain.troop):
        return f"{heading}: nothing, as you hold their banner"
    why = "" if gain.points else " (the group has a stronghold)"
    line = (
        f"{heading}: **{counted(gain.points, 'point')}**{why} or **{gain.honor} honor** ({now} "
        f"→ {now + gain.honor})"
    )
    return lines(line, _banner_warning(troop) if gain.banner else None)


def _banner_warning(troop: str) -> str:
    return (
        f"🚩 That honor takes a banner and **exhausts {troop}**: they will score you nothing more."
    )


def _income_changes(scene: Scene[View], before: Board, after: Board) -> list[str]:
    changes = []
    for seat, army in enumerate(before.armies):
        for square in army.strongholds:
            old, new = before.field.income_at(square), after.field.income_at(square)
            line = f"🏯 {scene.name(seat)} at {sq.name(square)}"
            if old != new:
                changes.append(f"{line}: income **{old} → {new}**")
    if before.field.fortified and not changes:
        return [small("No stronghold's income changes.")]
    return changes


def _support(turn: Turn, place: Place) -> list[Block]:
    if place.support is None or not turn.moves:
        return []
    others = [
        Choice(story.tile_name(small_tile(troop)), draft(str(replace(place, support=troop))))
        for troop in turn.boards[0].army.smalls
        if troop != place.support
    ]
    return [
        story.support_cost(place),
        Menu("Use another support", others),
    ]


def _summary(turn: Turn) -> str:
    seat = turn.view.me
    before, after = turn.boards[0].armies[seat], turn.board.armies[seat]
    parts = []
    for made in turn.moves:
        match made:
            case Place():
                parts += [f"Place {story.placement(made)}.", story.support_cost(made)]
            case Build(square):
                parts.append(f"Build a stronghold on {sq.name(square)}.")
            case Call.DECLINE:
                parts.append("Build no stronghold for now.")
            case Call.PASS:
                parts.append("Pass.")
    income = f", with {turn.board.income(seat)} of income" if after.strongholds else ""
    honor = [
        f"{story.troop_name(troop)} {before.honor[troop]} → **{after.honor[troop]}**"
        for troop in TROOPS
        if after.honor[troop] != before.honor[troop]
    ]
    return lines(
        *parts,
        f"Points: {before.points} → **{after.points}**{income}",
        f"Honor: {listed(honor)}" if honor else None,
        *(
            _banner_warning(story.troop_name(troop))
            for troop, _ in after.banners[len(before.banners) :]
        ),
    )


def _back(turn: Turn) -> Buttons:
    action = _previous(turn)
    return Buttons([Button("Back", action)] if action else [])


def _previous(turn: Turn) -> Action | None:
    if turn.square is not None:
        return turn.upto(len(turn.moves))
    match turn.moves:
        case []:
            return None
        case [Place(tile, squares)]:
            return draft(
                f"tile {code(tile)}" + (f" {sq.name(squares[0])}" if len(tile) == 2 else "")
            )
    return turn.upto(-1)
