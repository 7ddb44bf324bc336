"""Planning a turn of Gunkimono, on the screens that build a real one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.gamekit.controls import DRAFT, plan, plan_draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Menu, Tone
from bot.messages.words import listed
from cogs.gunkimono import drafts, finishing, pictures, placing, story
from cogs.gunkimono.battlefield import battlefield
from engines.gunkimono.board import Phase
from engines.gunkimono.moves import Place, Score
from engines.gunkimono.plan import Plan
from engines.gunkimono.view import View

_BEGIN = "begin"


def describe(current: Plan) -> str:
    gains = listed(map(story.gain, current.score.rewards, current.amounts))
    words = f"Place {story.placement(current.place)}, if that still scores at least {gains}."
    if len(current.place.tile) == 1:
        return words
    wanted = (
        f"{story.bare_name(current.wanted)} if it is still there, or else "
        if current.wanted
        else ""
    )
    return f"{words} Draw {wanted}from the stack."


def controls() -> list[Block]:
    return [Buttons([Button("Plan your next turn", plan_draft(_BEGIN))])]


def read_draft(view: View, text: str) -> drafts.Turn:
    return drafts.read(view.as_if_my_turn(), "" if text == _BEGIN else text)


def step(scene: Scene[View], turn: drafts.Turn) -> list[Block]:
    scene = replace(scene, view=turn.view)
    match turn.moves:
        case [] if not turn.board.placements(scene.view.hand):
            return [
                "None of your tiles can be placed just now.",
                Buttons([Button("Back", plan_draft())]),
            ]
        case []:
            leave = [] if turn.tile else [Button("Back", plan_draft())]
            return [*_for_plan(placing.place_step(scene, turn)), Buttons(leave)]
        case [Place()]:
            return _for_plan(finishing.score_step(scene, turn))
        case [Place() as place, Score() as score]:
            return _finish(turn, place, score)
    raise UnknownControl


def _finish(turn: drafts.Turn, place: Place, score: Score) -> list[Block]:
    board, back = turn.board, Buttons([Button("Back", plan_draft(place))])
    if board.phase is Phase.BUILD:
        return ["That would earn a stronghold, so play it when your turn comes.", back]
    plain = Plan.foreseen(turn.boards[0], place, score, None)
    promise = "It runs only if it is still legal, and each half scores no less."
    if turn.complete:
        return [
            battlefield(board),
            promise,
            Buttons([Button("Save plan", plan(plain), Tone.GOOD)]),
            back,
        ]
    draws = [
        Button(f"Draw {story.bare_name(tile)}", plan(replace(plain, wanted=tile)), Tone.GOOD)
        for tile in dict.fromkeys(board.row)
    ]
    return [
        battlefield(board),
        pictures.tray("The row", board.row),
        f"Choose a draw to **save your plan**. {promise}",
        Buttons([*draws, Button("Draw from the stack", plan(plain), Tone.GOOD)]),
        back,
    ]


def _for_plan(blocks: Sequence[Block]) -> list[Block]:
    """The same screen, with controls that draft a plan. Typing a placement is left out."""

    def redirected(action: Action) -> Action:
        return plan_draft(action.detail or _BEGIN)

    def adapted(block: Block) -> Block:
        match block:
            case Buttons(buttons):
                kept = (button for button in buttons if button.action.word == DRAFT.word)
                return Buttons([replace(b, action=redirected(b.action)) for b in kept])
            case Menu(placeholder, choices):
                return Menu(placeholder, [replace(c, action=redirected(c.action)) for c in choices])
        return block

    return list(map(adapted, blocks))
