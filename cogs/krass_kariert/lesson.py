"""`/krass-kariert learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

LESSON = Lesson(
    seed=b"lesson 24355",
    steps=[
        Step(
            Phrase(
                "Get rid of your cards, but **never reorder them**: only neighbours can be played "
                "together. Your two 7s have a 9 between them, and are a pair once it is gone. "
                "You lead, so anything will do. Press **Single 9, left**."
            ),
            move("play 9 at 7"),
            ["play 10 at 1", "play 11 at 8", "play 12-12 at 4"],
        ),
        Step(
            Phrase(
                "A trick goes round once, and its strongest play leads the next. Pine won, and led "
                "two 12s, which beat your 7s. So you must take a face-up **reserve** card. "
                "The picture shows where each would go. To choose, press **Other gap…**"
            ),
            draft("reserve 4"),
        ),
        Step(
            Phrase(
                "Your 4 goes wherever you like. Between your 3 and 5 it makes a run. Press **B**."
            ),
            move("reserve 4 at 2"),
            ["reserve 12 at 1"],
        ),
        Step(
            Phrase(
                "From weak to strong: single, run of two, pair, run of three, triple. A run may "
                "lie in any order. Pine has yet to lead, but you can **decide ahead**. "
                "Press **Run 3-4-5**."
            ),
            choose("trick 3;play 3-4-5 at 1"),
            ["play 8-7 at 1", "reserve 1 at 1"],
        ),
        Step(
            Phrase(
                "Your run was played for you and **won the trick**, so you lead. "
                "Crane has used up both reserves, so play hard. Press **Pair 7-7**."
            ),
            move("play 7-7 at 4"),
        ),
    ],
    ending=Phrase(
        "Crane could not beat your pair, and had no reserve: **bust**. That costs a life, as "
        "does being the last with cards. When someone loses with no life left, everyone else "
        "wins.\nThree special cards will turn up: **X** is any number, **Stop** wins the trick "
        "at once, and **Draw** (+3) makes the trick's winner draw three."
    ),
    figures=[0, 4, 5],
)
