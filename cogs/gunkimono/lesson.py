"""`/gunkimono learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

_FIRST = "place P2S2 d7 d6"
_SECOND = "place C2S1 f3 e3 on I"
_PLANNED = "place S1 f3"
_FOR_STRONGHOLD = "place I2A2 d2 d3"
_BUILDING = f"{_FOR_STRONGHOLD};score honor honor"
_FOR_BANNER = "place A2S2 g5 f5"


def _turns(*turns: str) -> list[str]:
    return ";".join(turns).split(";")


LESSON = Lesson(
    seed=b"lesson 1449",
    steps=[
        Step(
            Phrase(
                "Each turn you lay a tile from your hand on the board. Squares of one kind of "
                "troop that touch are a **group**. Press **Tile 1**."
            ),
            draft("tile P2S2"),
        ),
        Step(
            Phrase(
                "The board marks some places that score well. A half may cover anything but its "
                "own kind. At **A**, each half joins a group of its kind. Press it."
            ),
            draft(_FIRST),
        ),
        Step(
            Phrase(
                "Each half scores **points**, one for each square of its group, or **honor**, "
                "one for each little roof in it. Points win. Press **5 points + 3 points**."
            ),
            draft(f"{_FIRST};score points points"),
        ),
        Step(
            Phrase(
                "Last, draw a new tile. Until you do, nobody sees any of your turn. "
                "Press **Draw 1**."
            ),
            move(_FIRST, "score points points", "draw 1"),
            _turns("place I2S2 e3 e4;score honor honor;draw 1"),
        ),
        Step(
            Phrase(
                "A square's pips are its height. A tile must lie level, so **A** costs "
                "one of your five small tiles as a **support**. Press it."
            ),
            draft("tile C2S1 f3 e3"),
            begun="tile C2S1",
        ),
        Step(Phrase("Press **🟦 Infantry**."), draft(_SECOND)),
        Step(
            Phrase(
                "Beneath the board is everyone's honor for each troop, which leads to the castles "
                "and the flag. Press **Cavalry 0→2 + 7 points**."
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
                "small Samurai lies on f3, alone and with no draw. Press **10 points ✓**."
            ),
            choose(f"{_PLANNED},score points,10,0,"),
            _turns(
                "place C1S1 f6 e6;score honor points;draw 1",
                "place P1S2 b6 c6;score honor points;draw 1",
            ),
            begun=_PLANNED,
        ),
        Step(
            Phrase(
                "Your plan was played, and it is your turn again. "
                "You can reach any square, marked or not. Press **Elsewhere…**"
            ),
            draft("tile P1S1 in"),
            begun="tile P1S1",
        ),
        Step(Phrase("Press **Column b**."), draft("tile P1S1 in b")),
        Step(Phrase("Press **b5**."), draft("tile P1S1 b5")),
        Step(
            Phrase("Press **➡️ c5**, and we skip to your next turn."),
            draft("place P1S1 b5 c5"),
            _turns(
                "place P1S1 b5 c5;score honor honor;draw 1",
                "place A1S1 d4 c4;score honor points;draw 1",
            ),
        ),
        Step(
            Phrase(
                "Three of your troops have the 2 honor of the first castle. With **all five** "
                "there, you earn a **stronghold**. Press **Infantry 0→2 + Archers 0→3**."
            ),
            draft(_BUILDING),
            begun=_FOR_STRONGHOLD,
        ),
        Step(
            Phrase(
                "On each of your turns, it pays a point for every other square of its group. "
                "Choose the **Samurai**, who pay 14."
            ),
            draft(f"{_BUILDING};group e2"),
        ),
        Step(
            Phrase(
                "From now on, nobody scores points for adding to that group, but rivals can cut "
                "it. The stronghold's own square can never be covered. Choose **d5**."
            ),
            draft(f"{_BUILDING};build d5"),
            _turns(
                f"{_BUILDING};build d5;draw 1",
                "place A1S2 e4 f4 on I;score honor points;build b7;draw 1",
            ),
            begun=f"{_BUILDING};group e2 in d",
        ),
        Step(
            Phrase(
                "A turn later, your Samurai can reach the flag, and take a secret **banner** "
                "of up to 15 points. They then score nothing more for you. "
                "Press **Archers 3→5 + Samurai 10→13🚩**."
            ),
            draft(f"{_FOR_BANNER};score honor honor"),
            begun=_FOR_BANNER,
        ),
        Step(
            Phrase("Your stronghold pays as well. Press **Draw 1**, and turn the banner over."),
            move(_FOR_BANNER, "score honor honor", "draw 1"),
        ),
    ],
    ending=Phrase(
        "Your banner is worth **15**, which only you know. The game ends when the end tile is "
        "drawn, among the last six of the stack. Banners are then added, "
        "and the most points wins."
    ),
    figures=[2, 6, 16],
)
