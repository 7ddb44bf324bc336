"""The screens that follow a placement: scoring, building, and the draw that ends the turn."""

from dataclasses import replace
from itertools import product

from bot.gamekit.controls import Hand, confirming, draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Button, Buttons, Picture, Tone, lines, small
from bot.messages.language import Language
from cogs.gunkimono import names, pictures, pointing
from cogs.gunkimono.battlefield import Overlay
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Build, Call, Draw, Place, Reward, Score
from engines.gunkimono.tiles import code
from engines.gunkimono.view import View
from engines.phrases import Phrase

_MOST_GROUPS = 2  # that get a button of their own


def score_step(scene: Scene[View], turn: Turn) -> Hand:
    board, place, say = turn.board, turn.board.last, scene.say
    assert place is not None
    yields = board.yields(place)

    def rewards(half: Yield) -> tuple[Reward, ...]:
        """List a half's rewards. An exhausted troop scores nothing either way, so it gets one."""
        return (Reward.POINTS,) if board.army.exhausted(half.troop) else tuple(Reward)

    scores = map(Score, product(*map(rewards, yields)))
    buttons = [turn.button(names.move_name(board, score, say), score, scene) for score in scores]
    flagged = any(half.banner for half in yields)
    prompt = lines(
        names.support_cost(place, say),
        _income_changes(scene, turn.boards[0], board),
        small(say("🚩 takes a banner and **exhausts** its troop.")) if flagged else "",
    )
    return _step(scene, turn, prompt or say("Take points, or honor."), buttons)


def _picture(scene: Scene[View], turn: Turn, overlay: Overlay | None = None) -> Picture:
    """Draw the board and the hand as the turn has left them so far."""
    hand = list(scene.view.hand)
    for made in turn.moves:
        if isinstance(made, Place) and made.tile in hand:
            hand.remove(made.tile)
    left = replace(scene, view=replace(scene.view, hand=tuple(hand)))
    return pictures.table(left, turn.board, overlay)


def _step(scene: Scene[View], turn: Turn, prompt: str, buttons: list[Button]) -> Hand:
    ending = any(button.label.endswith("✓") for button in buttons)
    prompt = lines(prompt, small(scene.say("A choice with ✓ ends your turn.")) if ending else "")
    return Hand(_picture(scene, turn), prompt, [Buttons(buttons)], _back(turn))


def build_step(scene: Scene[View], turn: Turn) -> Hand:
    board, say = turn.board, scene.say
    sites = sorted(board.sites(), key=int.bit_count, reverse=True)
    if turn.step == "group":
        return _choose_site(scene, turn, sites)

    def button(group: sq.Squares) -> Button:
        first = next(sq.each(group))
        label = say(
            "{troop} at {square}: pays {pays}",
            troop=names.TROOP[board.field.troop_at(first)],
            square=sq.name(first),
            pays=group.bit_count() - 1,
        )
        return Button(label, turn.then(f"group {sq.name(first)}"), Tone.MAIN)

    buttons = [
        *(button(group) for group in sites[:_MOST_GROUPS] if group.bit_count() > 1),
        Button(say("Elsewhere…"), turn.then("group"), Tone.MAIN),
        turn.button(say("Not now"), Call.DECLINE, scene),
    ]
    prompt = say(
        "🏯 **You have earned a stronghold.** It pays its group's size minus 1, from this turn on.",
        "🏯 **You have earned {n} strongholds.** Each pays its group's size minus 1, every turn.",
        n=board.strongholds_owed,
    )
    return _step(scene, turn, prompt, buttons)


def _choose_site(scene: Scene[View], turn: Turn, sites: list[sq.Squares]) -> Hand:
    say, step = scene.say, " ".join(("group", *map(sq.name, turn.squares)))
    within = sum(site for site in sites if all(site >> square & 1 for square in turn.squares))
    squares = pointing.in_column(list(sq.each(within)), turn.column)
    buttons = pointing.buttons(
        squares,
        lambda square: turn.button(sq.name(square), Build(square), scene),
        lambda letter: turn.then(f"{step} in {letter}"),
        say,
    )
    back = turn.then(step) if turn.column else turn.upto(len(turn.moves))
    return Hand(
        _picture(scene, turn, Overlay(dots=squares)),
        say("Which square? It can never be covered, so a central one keeps a group together."),
        [buttons],
        back,
    )


def last_step(scene: Scene[View], turn: Turn) -> Hand:
    """Offer the draw that ends the turn, or Confirm where there is none."""
    board, say = turn.board, scene.say
    if turn.complete:
        picture = _picture(scene, turn)
        return Hand(picture, _summary(turn, say), confirming(say, turn.confirm()), _back(turn))
    draws = [
        Button(say("Draw {slot}", slot=slot + 1), turn.confirm(Draw(slot)), Tone.GOOD)
        for slot, tile in enumerate(board.row)
        if turn.view.my_turn or tile not in board.row[:slot]
    ]
    ask = (
        say("Draw a tile to end your turn.")
        if turn.view.my_turn
        else say("Choose a draw to complete your plan.")
    )
    unseen = Button(say("Draw unseen"), turn.confirm(Draw(None)), Tone.GOOD)
    return _step(scene, turn, lines(_summary(turn, say), ask), [*draws, unseen])


def _income_changes(scene: Scene[View], before: Board, after: Board) -> str:
    changes = [
        f"{scene.players[seat].label} **{before.income(seat)} → {after.income(seat)}**"
        for seat in scene.seats
        if before.income(seat) != after.income(seat)
    ]
    return scene.say("🏯 Income: {changes}", changes=changes) if changes else ""


def _summary(turn: Turn, say: Language) -> str:
    """Sum up the turn's points, support and banners. Its honor is in the picture."""
    if not turn.moves:
        return ""
    seat = turn.view.me
    before, after = turn.boards[0].armies[seat], turn.board.armies[seat]
    points = (
        Phrase("Points: {before} → **{after}**, with {income} of income")
        if after.strongholds
        else Phrase("Points: {before} → **{after}**")
    )
    scored, income = after.points != before.points, turn.board.income(seat)
    return lines(
        say(points, before=before.points, after=after.points, income=income) if scored else None,
        *(names.support_cost(made, say) for made in turn.moves if isinstance(made, Place)),
        names.banner_warning([troop for troop, _ in after.banners[len(before.banners) :]], say),
    )


def _back(turn: Turn) -> Action:
    match turn.moves:
        case [Place(tile)]:
            return draft(f"tile {code(tile)}")
    return turn.upto(-1)
