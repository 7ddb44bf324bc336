"""`/gunkimono learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

_FIRST = "place C2S1 d3 d2"
_SECOND = "place P2C1 c2 d2 on I"
_THIRD = "place C1 d5"

LESSON = Lesson(
    seed=b"lesson 0",
    steps=[
        Step(
            Phrase(
                "Each turn you lay a tile on the board. Squares of one kind of troop that touch "
                "are a **group**. Open the menu, and choose **Cavalry 2 + Samurai 1**. "
                "Its numbers count little roofs, called icons."
            ),
            draft("tile C2S1"),
        ),
        Step(
            Phrase(
                "A half may cover anything but its own kind. There is a horse on e3, "
                "so put your Cavalry beside it: open the menu and choose **d3**."
            ),
            draft("tile C2S1 d3"),
        ),
        Step(
            Phrase("On d2, the Samurai would join the helmet on c2. Press **↑ d2**."), draft(_FIRST)
        ),
        Step(
            Phrase(
                "Each half scores **points**, one for each square of its group, or **honor**, "
                "one for each icon in it. Points win. Take **2 points + 2 points**."
            ),
            draft(f"{_FIRST};score points points"),
        ),
        Step(
            Phrase(
                "Last, draw a new tile. Until you do, nobody sees any of your turn. "
                "Press **Draw 1**."
            ),
            move(_FIRST, "score points points", "draw 1"),
            ["place P2C1 d5 d4", "score points points", "draw 1"],
        ),
        Step(
            Phrase(
                "Groups belong to nobody: Crane added to your Cavalry, for 4. You need not hunt "
                "for a good spot yourself. Open **Best-scoring placements** and take the one "
                "offered."
            ),
            draft(f"*{_SECOND}"),
        ),
        Step(
            Phrase(
                "A square's big figure is its height. A tile must lie level, so this one spends "
                "one of your five small tiles as a **support**. Take **2 honor + 6 points**."
            ),
            draft(f"*{_SECOND};score honor points"),
        ),
        Step(
            Phrase("You can also draw unseen. Press **Draw from the stack**."),
            move(_SECOND, "score honor points", "draw stack"),
        ),
        Step(Phrase("Honor pays later. To see how, press **Honor**."), draft("honor")),
        Step(
            Phrase(
                "With **all five** troops at a castle's number, you build a **stronghold** on a "
                "group. Each turn it pays you that group's size minus 1, and nobody scores points "
                "for adding to the group. One troop at the flag's number takes a secret "
                "**banner**, worth up to 15, and then scores you nothing more. Press **Back**."
            ),
            draft(),
        ),
        Step(
            Phrase(
                "It is Crane's turn, but you can **decide ahead**, on the same screens. A small "
                "tile can also be placed alone, with no draw. "
                "Open **Best-scoring placements** and take the one offered."
            ),
            draft(f"*{_THIRD}"),
        ),
        Step(
            Phrase("The Cavalry have grown again. Take the **8 points**."),
            draft(f"*{_THIRD};score points"),
        ),
        Step(
            Phrase(
                "It is played on your turn, unless it would score less by then. "
                "You could add two alternatives for that case. Press **Confirm**."
            ),
            choose(f"{_THIRD},score points,8,0,"),
            ["place A1P2 g5 f5", "score honor honor", "draw 1"],
        ),
    ],
    ending=(
        Phrase(
            "The game ends when the end tile is drawn, among the last six of the stack. The table "
            "shows how many draws are sure to be left. Banners are then added, "
            "and the most points wins."
        )
    ),
    figures=[3, 6, 9],
)
