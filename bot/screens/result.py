"""A game's result in words."""

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player
from bot.messages.blocks import lines, small
from bot.messages.language import Language
from bot.screens.scenes import finishers
from bot.tables import history, lobby
from bot.tables.table import Table
from data.records import Ending, Leaving, Outcome, is_computer
from engines.phrases import Phrase
from engines.thinking import Level

_LEAVINGS = {
    Leaving.RESIGNED: Phrase("{name} resigned, and takes place {place}."),
    Leaving.REMOVED: Phrase("{name} was removed, and takes place {place}."),
    Leaving.MISSED: Phrase("{name} missed most turns, and takes place {place}."),
}

_NO_MOVE = (
    Phrase("{name} made no move, so the game does not count for them."),
    Phrase("You made no move, so the game does not count for you."),
)
_TOOK_OVER = (
    Phrase("{name} took a seat over, so the game does not count for them."),
    Phrase("You took a seat over, so the game does not count for you."),
)

_BEATEN = {
    Level.EASY: Phrase("That is a win at the easy level."),
    Level.NORMAL: Phrase("That is a win at the normal level."),
    Level.HARD: Phrase("That is a win at the hard level, which is Kamon's best."),
}

_ENDINGS = {
    Ending.CANCELLED: Phrase("The host cancelled this table."),
    Ending.DESERTED: Phrase("Everyone has left this table."),
    Ending.FORFEITED: Phrase("Everyone else has left."),
    Ending.MODERATED: Phrase("A moderator ended this table."),
    Ending.EXPIRED: Phrase("This table expired, as nobody played at it for too long."),
    Ending.CALLED_OFF: Phrase("This game has been called off."),
    Ending.LOST: Phrase(
        "This game has ended, but its result was lost when Kamon was restored from a backup."
    ),
}


def ending(table: Table, say: Language) -> str:
    """Say why the table closed before the game's last move, if it did."""
    return say(_ENDINGS[table.ending]) if table.ending else ""


def heading(table: Table, presenter: AnyPresenter) -> str:
    say, begun = presenter.say, table.moves or table.result
    return f"### {presenter.title} · {say('Game over') if begun else say('Table closed')}"


def summary(table: Table, say: Language, reader: int | None = None) -> str:
    """Say who has won, if anyone can have, and why the table closed early, if it did."""
    if history.is_over(table):
        return lines(f"**{verdict(table, say, reader)}**", ending(table, say))
    closing = small(say("`/{game} start` opens a new one.", game=table.game_id))
    return lines(ending(table, say), closing)


def verdict(table: Table, say: Language, reader: int | None = None) -> str:
    """Say who has won. A restored game has no result, but its last move still has a winner."""
    winners = [player for player in finishers(table, say, reader) if player.won]
    others = [player.text for player in winners if not player.you]
    if len(others) < len(winners):
        return say("You win, along with {names}!", names=others) if others else say("You win!")
    if not others:
        return say("Nobody wins.")
    return say("{names} wins!", "{names} win!", names=others, n=len(others))


def remarks(table: Table, say: Language, reader: int | None = None) -> str:
    """Say who left or whom it does not count for, and give the ratings or why there are none."""
    players = finishers(table, say, reader) if table.result else ()
    everyone = list(zip(table.result, players, strict=True))
    absent = (_absence(table, outcome, player, say) for outcome, player in everyone)
    ratings = [f"{p.label} {rating_of(o)}" for o, p in everyone if o.gain is not None]
    if ratings:
        return small(lines(*absent, say("New ratings: {ratings}", ratings=" · ".join(ratings))))
    return small(lines(*absent, _why_unrated(table, say)))


def _absence(table: Table, outcome: Outcome, player: Player, say: Language) -> str:
    if outcome.place is None:
        other, own = _TOOK_OVER if table.took_over(outcome) else _NO_MOVE
        return say(own if player.you else other, name=player.text)
    if not outcome.leaving:
        return ""
    if player.you:
        return say("You missed most turns, so you finish behind those who played.")
    if outcome.place == 1:  # nobody stayed, so it is no place to name
        return say("{name} did not play to the end.", name=player.text)
    return say(_LEAVINGS[outcome.leaving], name=player.text, place=outcome.place)


def rating_of(outcome: Outcome) -> str:
    """Write a rating that is no longer provisional, as in "1204 (+12)"."""
    return f"{outcome.rating} ({outcome.gain:+})".replace("-", "−")


def _why_unrated(table: Table, say: Language) -> str:
    if table.rewound:
        return say("This game is not counted or rated, as it was restored from a backup.")
    if not table.result:
        return say("It has no result.") if table.moves else ""
    if level := lobby.level_beaten(table):
        return say(_BEATEN[level])
    if table.guild_id is None:
        return say("Games in a direct message are not counted or rated.")
    if table.solitary:
        return ""
    if any(outcome.rating for outcome in table.result):
        return say("It is rated. Results show ratings once they are no longer provisional.")
    if table.friendly:
        return say("This was a friendly game, so it is not rated.")
    people = [outcome for outcome in table.result if outcome.place and not is_computer(outcome)]
    return say("No rating changes, as that takes two people who played.") if len(people) < 2 else ""
