"""`/gunkimono learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

_FIRST = "place C2S1 d3 d2"
_SECOND = "place P2C1 c2 d2 on I"
_PLANNED = "place C1 c2"
_FOR_STRONGHOLD = "place A1C2 f3 f2"
_BUILDING = f"{_FOR_STRONGHOLD};score points honor"
_FOR_BANNER = "place A1S1 e3 e2 on A"
_SKIPPED_TURNS = (
    "place C1 d5;score points",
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
                "Each turn you lay one of your tiles on the board. Squares of one kind of troop "
                "that touch are a **group**. Press **Tile 2**, with Cavalry and Samurai."
            ),
            draft("tile C2S1"),
        ),
        Step(
            Phrase(
                "The board marks some places that score well. A half may cover anything but its "
                "own kind. At **B**, each half joins a neighbour of its kind. Press it."
            ),
            draft(_FIRST),
        ),
        Step(
            Phrase(
                "Each half scores **points**, one for each square of its group, or **honor**, "
                "one for each little roof in it. Points win. Press **2 points + 2 points**."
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
                "Groups belong to nobody: Crane added to your Cavalry, for 4. Press **Tile 3**."
            ),
            draft("tile P2C1"),
        ),
        Step(
            Phrase(
                "A square's big figure is its height. A tile must lie level, so **E** would cost "
                "one of your five small tiles as a **support**. Press it."
            ),
            draft("tile P2C1 c2 d2"),
        ),
        Step(Phrase("Press **🟦 Infantry**."), draft(_SECOND)),
        Step(
            Phrase(
                "Honor climbs a troop's track, towards the castles and the flag. "
                "Press **Spearmen 0→2 + 6 points**."
            ),
            draft(f"{_SECOND};score honor points"),
        ),
        Step(
            Phrase("The row is not your only choice. Press **Draw unseen**."),
            move(_SECOND, "score honor points", "draw stack"),
        ),
        Step(
            Phrase(
                "It is Crane's turn, but you can **decide ahead**, on the same screens. Here your "
                "small Cavalry lies on c2, alone and with no draw. Press **8 points**."
            ),
            choose(f"{_PLANNED},score points,8,0,"),
            ["place A1P2 g5 f5", "score honor honor", "draw 1"],
            begun=_PLANNED,
        ),
        Step(
            Phrase(
                "Crane's tile opened new chances, so you are asked again. "
                "You can reach any square, marked or not. Press **Elsewhere…**"
            ),
            draft("tile C1 in"),
            begun="tile C1",
        ),
        Step(Phrase("Press **Column d**."), draft("tile C1 in d")),
        Step(
            Phrase("Press **d5**, and we skip a few turns."),
            draft("place C1 d5"),
            ";".join(_SKIPPED_TURNS).split(";"),
        ),
        Step(
            Phrase(
                "Four of your troops have reached the first castle, at 6. With **all five** there, "
                "you earn a **stronghold**. Press **11 points + Cavalry 0→7**."
            ),
            draft(_BUILDING),
            begun=_FOR_STRONGHOLD,
        ),
        Step(
            Phrase("It stands on a group, and pays on every turn. Choose the **Archers**."),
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
                "A turn later, your Archers can reach the flag, and take a secret **banner** "
                "of up to 15 points. They then score nothing more for you. "
                "Press **Archers 10→16🚩 + 2 points**."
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
    figures=[2, 7, 13],
)
