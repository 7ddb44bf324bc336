"""`/gunkimono learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

_FIRST = "place C2S1 d3 d2"
_SECOND = "place P2C1 c2 d2 on I"
_THIRD = "place C1 d5"
_FOR_STRONGHOLD = "place A1C2 f3 f2"
_BUILDING = f"{_FOR_STRONGHOLD};score points honor"
_FOR_BANNER = "place A1S1 e3 e2 on A"
_SKIPPED_TURNS = (
    "place A2P1 f6 e6;score honor honor;draw 1",
    "place A1P1 f7 e7;score honor honor;draw 2",
    "place C1 e2;score honor",
    "place A2S1 f8 e8;score honor honor;draw 2",
    "place A1S2 e6 e7;score honor honor;draw 3",
    "place I2S1 d6 d7;score honor honor;draw 1",
    "place I1S2 d7 d8 on I;score honor honor;draw 1",
    "place I1P2 e7 e6;score honor honor;draw 1",
    "place A1C2 f5 e5 on A;score points honor;draw 1",
    "place A1S2 e6 e7;score points honor;draw 1",
    "place I1S2 c7 c8;score honor honor;build d3;draw 1",
    "place I1A1 d5 e5;score honor points;draw 1",
    "place A1P2 g7 g8;score points honor;draw 1",
)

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
        Step(Phrase("Honor pays later. To see how, press **Honor**."), draft("honor")),
        Step(
            Phrase(
                "Each troop has an honor track of its own. The castles and the flag above mark "
                "what there is to reach. Press **Back**, and we skip a few turns."
            ),
            draft(),
            ";".join(_SKIPPED_TURNS).split(";"),
        ),
        Step(
            Phrase(
                "Four of your troops have reached the first castle, at 6. With **all five** there, "
                "you earn a **stronghold**, and this tile lifts your Cavalry. "
                "Take **11 points + 7 honor**."
            ),
            draft(_BUILDING),
            begun=_FOR_STRONGHOLD,
        ),
        Step(
            Phrase(
                "A stronghold stands on a group, and pays you its size minus 1 on every turn. "
                "Open the menu, and choose the **Archers**."
            ),
            draft(f"{_BUILDING};group f3"),
        ),
        Step(
            Phrase(
                "From now on, nobody scores points for adding to that group. "
                "The stronghold's square can never be covered. Choose **f6**."
            ),
            draft(f"{_BUILDING};build f6"),
            f"{_BUILDING};build f6;draw 1;place P1C2 g7 f7;score honor honor;draw 1".split(";"),
        ),
        Step(
            Phrase(
                "A turn later, your Archers can reach the flag, at 16. That takes a secret "
                "**banner**, worth up to 15 points, but they then score nothing more for you. "
                "Take **6 honor 🚩 + 2 points**."
            ),
            draft(f"{_FOR_BANNER};score honor points"),
            begun=_FOR_BANNER,
        ),
        Step(
            Phrase("Your stronghold pays as well. Press **Draw 1**, and turn the banner over."),
            move(_FOR_BANNER, "score honor points", "draw 1"),
        ),
    ],
    ending=(
        Phrase(
            "Your banner is worth **12**, which only you know. The game ends when the end tile is "
            "drawn, among the last six of the stack. Banners are then added, "
            "and the most points wins."
        )
    ),
    figures=[3, 6, 12],
)
