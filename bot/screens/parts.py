"""Parts of more than one screen."""

from collections.abc import Sequence
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text, no_payload, two_numbers
from bot.messages.blocks import Block, Button, Picture, Screen, lines, small
from bot.messages.language import Language
from bot.messages.markup import channel_link
from bot.messages.words import shown_name, span
from bot.screens.scenes import Named, final_scene, finishers, name_of
from bot.screens.timing import pace_label
from bot.tables.table import Table
from engines.phrases import Phrase

PLAY = Verb("play", no_payload)
MORE = Verb("more", no_payload)
REPLAY = Verb("replay", no_payload)
REVIEW = Verb("review", no_payload)
RULES = Verb("rules", a_text)  # with the game's id
STANDINGS = Verb("standings", two_numbers)  # a tournament, and a page

_NAMES_LENGTH = 40
_REWOUND = Phrase("⚠️ Restored from a backup: its deals may be known, so this game is not rated.")


def address_of(table: Table) -> Address:
    return Address(table.id, len(table.moves))


def screen_for(table: Table, presenter: AnyPresenter, blocks: Sequence[Block]) -> Screen:
    return Screen(blocks, presenter.accent.rgb, address_of(table))


def table_link(table: Table) -> str:
    """To its message as it is now. Once that is replaced, the link still opens the channel."""
    link, posted = channel_link(table.guild_id, table.channel_id), table.delivery
    return f"{link}/{posted.message_id}" if posted.message_channel_id == table.channel_id else link


def going_to(table: Table, say: Language) -> str:
    return f"[{say('Go to it')}]({table_link(table)})"


def caveat(table: Table, say: Language) -> str:
    if table.rewound:
        return small(say(_REWOUND))
    return small(say("🏆 A tournament game")) if table.tournament_id else ""


def more_button(say: Language) -> Button:
    return Button(say("More"), MORE())


def rules_button(presenter: AnyPresenter) -> Button:
    return Button(presenter.say("Rules"), RULES(presenter.game_id))


def seat_range(presenter: AnyPresenter) -> str:
    return presenter.say("{range} players", range=span(presenter.player_counts))


def game_name(
    table: Table, presenter: AnyPresenter, readers: Sequence[int], *, plain: bool = False
) -> str:
    """Such as "Elements with Ben": the title, and all who sit there but the readers."""
    others = [
        player.plain if plain else player.text
        for player, seat in zip(finishers(table, presenter.say), table.seats, strict=True)
        if seat.person not in readers
    ]
    title = presenter.title
    return presenter.say("{title} with {names}", title=title, names=others) if others else title


def stage_of(table: Table, presenter: AnyPresenter) -> str:
    """Of a lobby, its pace."""
    return (
        presenter.stage(table.view(None)) if table.state else pace_label(table.pace, presenter.say)
    )


def short_names(players: Sequence[Named], say: Language) -> str:
    """For a list of tables, in which no entry may take more than a few lines."""
    longest = max(8, _NAMES_LENGTH // max(1, len(players)))
    return say.listed(shown_name(name_of(player, say), longest) for player in players)


def as_text(table: Table, presenter: AnyPresenter, seat: int | None) -> str:
    """All that the seat's pictures show."""
    scene = final_scene(table, seat, presenter.say)
    view, say = scene.view, scene.say

    def line(number: int) -> str:
        player, listing = scene.players[number], scene.players[number].listing
        if view.places:
            place = say("Place {place}: {name}", place=view.places[number], name=listing)
            score = player.instead_of(presenter.score(view, number))
            return f"{place if player.played else listing} · {score}"
        turn = f" · **{say('to move')}**" if number == view.to_move else ""
        return f"{listing} · {presenter.seat_summary(view, number)}{turn}"

    return lines(
        None if view.places else presenter.stage(view),
        presenter.position(scene),
        *map(line, scene.ranking if view.places else presenter.seat_order(scene)),
        None
        if seat is None
        else say("**You hold:** {cards}", cards=presenter.open_hand(view).words),
    )


def with_text(picture: Picture, table: Table, presenter: AnyPresenter, seat: int | None) -> Picture:
    return replace(picture, text=as_text(table, presenter, seat))
