"""`/gunkimono learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step

_FIRST = "place C2S1 d3 d2"
_SECOND = "place P2C1 c2 d2 on I"
_THIRD = "place C1 d5"

LESSON = Lesson(
    seed=b"lesson 0",
    steps=[
        Step(
            "Each turn you lay a tile on the board. Squares of one kind of troop that touch are "
            "a **group**, and bigger groups score more. Choose your **Cavalry 2 + Samurai 1** "
            "tile. The numbers count its little roofs, called icons.",
            draft("tile C2S1"),
        ),
        Step(
            "A half may cover anything but its own kind. There is a horse on e3, so put your "
            "Cavalry beside it: open the menu and choose **d3**.",
            draft("tile C2S1 d3"),
        ),
        Step("On d2, the Samurai would join the helmet on c2. Press **↑ d2**.", draft(_FIRST)),
        Step(
            "Each half now scores either **points**, one for each square of its group, or "
            "**honor**, one for each icon in it. Points win the game; honor earns more points "
            "later. For now, take **2 points + 2 points**.",
            draft(f"{_FIRST};score points points"),
        ),
        Step(
            "Last, draw a new tile. Until you do, nobody sees any of your turn. "
            "Press **Draw Spearmen 2 + Cavalry 1**.",
            move(_FIRST, "score points points", "draw 1"),
            ["place P2C1 d5 d4", "score points points", "draw 1"],
        ),
        Step(
            "Groups belong to nobody: Crane added to your Cavalry, for 4. You need not hunt for "
            "a good spot yourself. Open **Best-scoring placements** and take the one offered.",
            draft(_SECOND),
        ),
        Step(
            "Tiles stack, and on the board a square's big figure is its height. A tile must lie "
            "level, so this one uses up one of your five small tiles as a **support**. 6 points "
            "is a lot and 2 is not, so invest that half: take **2 honor + 6 points**.",
            draft(f"{_SECOND};score honor points"),
        ),
        Step(
            "You can also draw unseen. Press **Draw from the stack**.",
            move(_SECOND, "score honor points", "draw stack"),
        ),
        Step(
            "It is Crane's turn, but you can **decide ahead**, on the same screens. A small tile "
            "can also be placed alone. Open **Best-scoring placements** and take the one offered.",
            draft(_THIRD),
        ),
        Step(
            "The Cavalry have grown again. Take the **8 points**.", draft(f"{_THIRD};score points")
        ),
        Step(
            "It is played on your turn, unless it would score less by then. You could add two "
            "alternatives for that case. Press **Confirm**.",
            choose(f"{_THIRD},score points,8,0,"),
            ["place A1P2 g5 f5", "score honor honor", "draw 1"],
        ),
    ],
    ending=(
        "Your honor for the Spearmen has begun to climb. When **all five** of your bars "
        "reach a castle's line, you build a **stronghold** on a group, which pays you every "
        "turn. A bar that reaches the top takes a secret **banner**, worth up to 15, but "
        "that troop then scores you nothing more.\nThe game ends near the bottom of the "
        "stack, and the most points wins."
    ),
    figures=[(3, 0), (6, 0), (11, 1)],
)
