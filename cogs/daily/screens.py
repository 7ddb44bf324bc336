"""The daily deal's finish, its boards and its posts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_number, no_payload
from bot.messages.blocks import (
    Block,
    Button,
    Buttons,
    Choice,
    Menu,
    Picked,
    Picker,
    Picture,
    Post,
    Screen,
    Tone,
    lines,
    sentences,
    small,
)
from bot.messages.language import Language
from bot.messages.markup import when
from bot.messages.words import isolated, one_line, shown_name
from bot.screens import narration, parts, result
from bot.screens.hand import Showing
from bot.screens.pages import also_placed
from bot.screens.parts import REPLAY, Offer
from bot.screens.scenes import scene_at
from bot.tables.table import Table
from cogs.daily.days import date_of, end_of
from cogs.daily.picture import figure, score_card
from cogs.daily.scoring import Card
from data.daily import Placed
from engines.phrases import Phrase

DAILY = Verb("daily", no_payload)
OWN_DEAL = Verb("daily-own", a_number)  # these three with the day
SHARE = Verb("daily-share", a_number)
BOARD = Verb("daily-board", a_number)  # or with 0 for today
POST_SETUP = Verb("daily-setup", no_payload)
SET_CHANNEL = Verb("daily-channel", no_payload)

DAILY_OFFER = Offer(Phrase("📅 Daily deal"), DAILY())
SETUP_OFFER = Offer(Phrase("📅 Daily post…"), POST_SETUP())

_MARKS = {1: "🟢", 0: "⬜", -1: "🔻"}


@dataclass(frozen=True)
class Finish:
    """All that is shown of an attempt that has ended, apart from its table."""

    day: int
    today: int
    card: Card | None  # unless it was given up
    streak: int  # 0 if it does not count
    begun_elsewhere: bool
    par_table: int
    friends: Sequence[Placed]  # this server's best, and the attempt itself if it is on that board


def finish_screen(
    finish: Finish, table: Table, presenter: AnyPresenter, seat: int, showing: Showing
) -> Screen:
    say, card, over = presenter.say, finish.card, finish.day < finish.today
    heading = f"### {presenter.title} · {say.day(date_of(finish.day))}"
    buttons = [
        *([Button(say("Share"), SHARE(finish.day), Tone.MAIN)] if card else []),
        *(offer.button(say) for offer in showing.offers if table.result),
        Button(say("Board", context="of results"), BOARD(finish.day)),
        parts.more_button(say),
        *([Button(say("Today's deal"), DAILY(), Tone.GOOD)] if over else []),
    ]
    coming = None if over else say("The next deal comes {when}.", when=when(end_of(finish.day)))
    newcomer = card and finish.streak < 2
    what_par_is = say("Par is the hard computer's score with your cards.") if newcomer else None
    below: list[Block] = [
        lines(_news(finish, table, say), small(sentences(what_par_is, coming))),
        Buttons(buttons),
        _replays(finish, table, say),
    ]
    if card is None:
        return parts.screen_for(table, [heading, *below])
    story = narration.missed(presenter, scene_at(table, seat, say), showing.events_seen)
    verdict = result.verdict(table, say, seat)
    return parts.screen_for(table, [heading, *story, verdict, _picture(presenter, card), *below])


def _picture(presenter: AnyPresenter, card: Card) -> Picture:
    say = presenter.say
    alt = sentences(
        _against_par(card, say),
        say(
            "You scored {score}, and par is {par}.", score=figure(card.score), par=figure(card.par)
        ),
        say(
            "Rounds better than par: {better}. Level: {level}. Worse: {worse}.",
            better=card.marks.count(1),
            level=card.marks.count(0),
            worse=card.marks.count(-1),
        ),
        "⭐" * card.stars,
    )
    return score_card(presenter.cloth, card, _against_par(card, say), say).picture(alt)


def _against_par(card: Card, say: Language) -> str:
    if card.over_par > 0:
        return say("Par beaten by {points}!", points=card.over_par)
    if card.over_par < 0:
        return say("{points} short of par.", points=-card.over_par)
    return say("Right on par!")


def _news(finish: Finish, table: Table, say: Language) -> str:
    if finish.card is None:
        return say("You did not play this deal to its end, so it has no score.")
    if table.rewound:
        return say("This game is not counted or rated, as it was restored from a backup.")
    if not finish.streak:
        return say("It was not finished on its own day, so it counts for no board or streak.")
    return lines(_streak(finish.streak, say), _place(finish, table, say))


def _place(finish: Finish, table: Table, say: Language) -> str | None:
    if finish.begun_elsewhere:
        return say("You began it elsewhere, so it is not on this board.")
    if not (own := next((x for x in finish.friends if x.table_id == table.id), None)):
        return None
    if own.out_of == 1:
        return say("Nobody else here has played it.")
    return say("You are number {rank} of {all} here.", rank=own.rank, all=own.out_of)


def _streak(days: int, say: Language) -> str:
    if days == 1:
        return say("🔥 Your streak has begun.")
    return say("🔥 That is {n} day in a row.", "🔥 That is {n} days in a row.", n=days)


def _replays(finish: Finish, table: Table, say: Language) -> Menu:
    par = say("The hard computer, in your seat")
    friends = [
        Choice(isolated(one_line(x.name)), REPLAY(), _signed(x.figure), address=Address(x.table_id))
        for x in finish.friends
        if x.table_id != table.id
    ]
    return Menu(
        say("Replay these cards…"),
        [
            Choice(say("Par"), REPLAY(), par, address=Address(finish.par_table)),
            *([Choice(say("You"), REPLAY(), address=Address(table.id))] if table.result else []),
            *friends,
        ],
    )


def _signed(over_par: int) -> str:
    return f"{over_par:+}".replace("-", "−") if over_par else "±0"


def _stars(count: int) -> str:
    return f"{count} ⭐"


def shared_post(finish: Finish, name: str, title: str, say: Language) -> Post:
    """Tell of a result without a card, a move or even the score."""
    assert finish.card is not None
    card, day = finish.card, say.day(date_of(finish.day))
    text = lines(
        say("📅 **{name}** played the daily deal.", name=shown_name(name, 32)),
        f"{title} · {day}",
        "".join(_MARKS[mark] for mark in card.marks),
        sentences("⭐" * card.stars, f"**{_against_par(card, say)}**"),
        None if finish.streak else small(say("It counts for no board or streak.")),
        _streak(finish.streak, say) if finish.streak > 1 else None,
    )
    return Post(text, controls=[Buttons([Button(say("Play"), DAILY(), Tone.MAIN)])])


def daily_post(
    presenter: AnyPresenter, day: int, best: Sequence[Placed], winners: Sequence[Placed] = ()
) -> Post:
    say = presenter.say
    text = lines(
        say("📅 Today's deal is **{title}**.", title=presenter.title),
        say("It takes five minutes, and everyone has the same cards."),
        small(say("The next deal comes {when}.", when=when(end_of(day)))),
        *([say("**Yesterday's best, against par**"), *_lines(best, _signed, say)] if best else []),
        *([say("**Last week's most stars**"), *_lines(winners, _stars, say)] if winners else []),
    )
    buttons = [
        Button(say("Play"), DAILY(), Tone.MAIN),
        Button(say("Board", context="of results"), BOARD(0)),
    ]
    return Post(text, presenter.cover(), [Buttons(buttons)])


def board_screen(
    day: int,
    boards: tuple[Sequence[Placed], Sequence[Placed]] | None,
    own: Mapping[int, str],
    say: Language,
) -> Screen:
    """Show a server's day and week. `own` has the game of each of the reader's recent days."""
    choices = [Choice(f"{say.day(date_of(n))} · {title}", OWN_DEAL(n)) for n, title in own.items()]
    onward = (
        Button(say("Back"), OWN_DEAL(day))
        if day in own
        else Button(say("Today's deal"), DAILY(), Tone.MAIN)
    )
    controls: list[Block] = [Menu(say("Your recent deals"), choices), Buttons([onward])]
    if boards is None:
        return Screen([say("Each server has a board. A direct message has none."), *controls])
    of_the_day, of_the_week = boards
    today = lines(
        f"### {say('{day}, against par', day=say.day(date_of(day)))}",
        *_lines(of_the_day, _signed, say) or [say("Nobody has finished it yet.")],
    )
    week = lines(
        f"### {say('The week from Monday')}",
        *_lines(of_the_week, _stars, say),
        small(say("One star for finishing, two for par, three for beating it.")),
    )
    return Screen([today, week, *controls])


def _lines(board: Sequence[Placed], written: Callable[[int], str], say: Language) -> list[str]:
    """List a board. The dots are escaped, or Discord would renumber a tie."""
    found = []
    for rank, group in groupby(board, attrgetter("rank")):
        tied = list(group)
        found += [f"{rank}\\. {shown_name(x.name, 14)} · **{written(x.figure)}**" for x in tied]
        found.append(also_placed(rank, tied[0].sharing - len(tied), say))
    return found


def post_setup_screen(channel_id: int | None, warning: str, say: Language) -> Screen:
    words = say(
        "Once a day, Kamon posts the new deal and yesterday's best in the channel that you "
        "choose. Nobody is pinged."
    )
    chosen = [channel_id] if channel_id else []
    return Screen(
        [
            lines(f"### {say('Daily post')}", words),
            Picker(Picked.CHANNEL, say("No channel"), SET_CHANNEL(), chosen),
            warning,
        ]
    )
