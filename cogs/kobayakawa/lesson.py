"""`/kobayakawa learn`."""

from bot.gamekit.controls import choose, commit, move
from bot.gamekit.lesson import Lesson, Step
from engines.phrases import Phrase

LESSON = Lesson(
    seed=b"lesson 154094",
    steps=[
        Step(
            Phrase(
                "You hold one secret card, from 1 to 15, and fight with it for coins called "
                "**kamons**. The highest card wins, but **the lowest card in a fight adds the gold "
                "Kobayakawa**. Even so, your 4 + 8 is only 12. Press **Draw** to try for better."
            ),
            move("draw"),
        ),
        Step(
            Phrase("You keep only one card, and everyone sees the other. Press **Discard 4**."),
            move("discard 4"),
            ["draw", "discard 5", "draw", "discard 10"],
        ),
        Step(
            Phrase(
                "Now each player may pay 1 kamon to fight for the pot. Pine threw away a 10, so "
                "probably holds more than your 9. That suits you: as the lowest, "
                "you have 9 + 8 = 17, which nothing beats. Press **Fight**."
            ),
            move("fight"),
            ["fight", "fight"],
        ),
        Step(
            Phrase(
                "Your 17 beat the 15, so you took the pot and start round 2. Now you hold a 2. "
                "Instead of drawing, you may swap the Kobayakawa for a new one: "
                "a big one would rescue your 2. Press **Replace**."
            ),
            move("replace"),
            ["draw", "discard 11", "draw", "discard 1"],
        ),
        Step(
            Phrase(
                "Bad luck: 2 + 4 is only 6. You could bluff, and win if both others pass. "
                "But passing is free, and your card stays secret. Press **Pass**."
            ),
            move("pass"),
            ["fight", "pass"],
        ),
        Step(
            Phrase(
                "Crane fought alone, won without showing a card, and starts round 3. "
                "You need not wait for your turn: you can **decide ahead**. Press **Draw**."
            ),
            commit("draw"),
        ),
        Step(
            Phrase("That is the card you would have drawn anyway. Press **Discard 2**."),
            choose("high,,"),
        ),
        Step(
            Phrase(
                "As the lowest, you would have 3 + 14 = 17. **Only if…** could make your fight "
                "depend on what the others do first, but be bold. Press **Fight**."
            ),
            choose(",fight 0,"),
            ["draw", "discard 1", "draw", "discard 13", "pass", "fight"],
        ),
    ],
    ending=Phrase(
        "Your round was played for you, and nobody had to wait: three taps, in one visit. Most "
        "kamons after round 7 wins. That round counts double, and anyone with no kamons is out."
    ),
    figures=[3, 1],
)
