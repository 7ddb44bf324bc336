"""A game's result in words."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import lines, small
from bot.messages.language import Language
from bot.messages.words import shown_name
from bot.screens.scenes import finishers, name_of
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
    if table.result:
        winners = {o.seat: _name(table, o, say) for o in table.result if o.won}
    else:
        places = table.view(None).places
        winners = {p.seat: p.text for p in finishers(table, say) if places[p.seat] == 1}
    others = [name for seat, name in winners.items() if seat != reader]
    if reader in winners:
        return say("You win, along with {names}!", names=others) if others else say("You win!")
    if not others:
        return say("Nobody wins.")
    return say("{names} wins!", "{names} win!", names=others, n=len(others))


def remarks(table: Table, say: Language, reader: int | None = None) -> str:
    """Say who left or never played, and give the ratings or why there are none."""
    absent, settled, provisional = list[str](), list[str](), list[str]()
    for outcome in table.result:
        own = reader is not None and outcome is table.outcome_at(reader)
        name = say("You") if own else _name(table, outcome, say)
        if outcome.place is None and own:
            absent.append(say("You did not play, so the game does not count for you."))
        elif outcome.place is None:
            absent.append(
                say("{name} did not play, so the game does not count for them.", name=name)
            )
        elif outcome.leaving and own:
            absent.append(say("You missed most turns, so you finish behind those who played."))
        elif outcome.leaving and outcome.place == 1:  # nobody stayed, so it is no place to name
            absent.append(say("{name} did not play to the end.", name=name))
        elif outcome.leaving:
            absent.append(say(_LEAVINGS[outcome.leaving], name=name, place=outcome.place))
        if outcome.rating is not None:
            (provisional if outcome.gain is None else settled).append(
                f"{name} {rating_of(outcome)}"
            )
    ratings = lines(
        say("New ratings: {ratings}", ratings=" · ".join(settled)) if settled else None,
        say("Provisional ratings: {ratings}", ratings=" · ".join(provisional))
        if provisional
        else None,
    )
    return small(lines(*absent, ratings or _why_unrated(table, say)))


def rating_of(outcome: Outcome) -> str:
    """Write a rating as "1204 (+12)", or without its change if it is provisional."""
    if outcome.gain is None:
        return str(outcome.rating)
    return f"{outcome.rating} ({outcome.gain:+})".replace("-", "−")


def _name(table: Table, outcome: Outcome, say: Language) -> str:
    if outcome is table.outcome_at(outcome.seat):
        return finishers(table, say)[outcome.seat].text
    return shown_name(name_of(outcome, say))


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
    people = [outcome for outcome in table.result if outcome.place and not is_computer(outcome)]
    return say("No rating changes, as that takes two people who played.") if len(people) < 2 else ""
