"""`/elements learn`."""

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

LESSON = Lesson(
    seed=b"lesson 3225",
    steps=[
        Step(
            Phrase(
                "Your cards add up to your **total**, 24. The cards played in the middle add up to "
                "the **limit**, now 0. You want a total within the limit, yet higher than Crane's. "
                "A 6, and only a 6, can simply be thrown away. Press **Discard 6**."
            ),
            move("discard 6"),
            ["play 6"],
        ),
        Step(
            Phrase(
                "Crane played a 6, which raised the limit for both of you. "
                "Playing a card lowers your total and raises the limit at once. Press **Play 6**."
            ),
            move("play 6"),
            ["play 5"],
        ),
        Step(
            Phrase(
                "You are within the limit, so you could knock and compare totals. But Crane "
                "has four cards left, which may well beat 12. "
                "A small card makes a good waiting move. Press **Play 1**."
            ),
            move("play 1"),
        ),
        Step(
            Phrase(
                "It is Crane's turn, but you can **decide ahead**, so that nobody waits for you. "
                "These buttons answer any move. To answer just one, press **Only if…**"
            ),
            draft("if"),
        ),
        Step(Phrase("Suppose that Crane plays a 3. Press **Plays 3**."), draft("if play 3")),
        Step(
            Phrase(
                "Your 11 would be far under the limit. Taking a card raises your total and lowers "
                "the limit, and it is yours for the rest of the round. Press **Take**."
            ),
            choose("take,21"),
            ["play 3", "play 1"],
        ),
        Step(
            Phrase(
                "Crane has only two cards, so 12 at the most, and you have 14. The knocker wins if "
                "the other total is lower or over the limit, but loses a tie. Press **Knock**."
            ),
            draft("knock"),
        ),
        Step(Phrase("Press **Confirm**, and both hands are shown."), move("knock")),
    ],
    ending=(
        Phrase(
            "A knock is worth 2 points to its winner, and the first to 6 wins the match. "
            "You can also give up a hopeless round, which gives away only 1."
        )
    ),
    figures=[2, 6, 8],
)
