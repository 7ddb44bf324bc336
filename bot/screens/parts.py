"""Parts of more than one screen."""

from collections.abc import Sequence
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text, no_payload, two_numbers
from bot.messages.blocks import Block, Button, Picture, Screen, lines, small
from bot.messages.markup import channel_link
from bot.messages.words import listed, shown_name
from bot.screens.scenes import players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables.table import Table

PLAY = Verb("play", no_payload)
MORE = Verb("more", no_payload)
REPLAY = Verb("replay", no_payload)
REVIEW = Verb("review", no_payload)
RULES = Verb("rules", a_text)  # with the game's id
STANDINGS = Verb("standings", two_numbers)  # a tournament, and a page

MORE_BUTTON = Button("More", MORE())

_NAMES_LENGTH = 40
_IN_A_TOURNAMENT = "🏆 A tournament game"
_REWOUND = "⚠️ Restored from a backup: its deals may be known, so this game is not rated."


def address_of(table: Table) -> Address:
    return Address(table.id, len(table.moves))


def screen_for(table: Table, presenter: AnyPresenter, blocks: Sequence[Block]) -> Screen:
    return Screen(blocks, presenter.accent.rgb, address_of(table))


def table_link(table: Table) -> str:
    """To its message as it is now. Once that is replaced, the link still opens the channel."""
    link, posted = channel_link(table.guild_id, table.channel_id), table.delivery
    return f"{link}/{posted.message_id}" if posted.message_channel_id == table.channel_id else link


def caveat(table: Table) -> str:
    return small(_REWOUND if table.rewound else _IN_A_TOURNAMENT if table.tournament_id else "")


def rules_button(presenter: AnyPresenter) -> Button:
    return Button("Rules", RULES(presenter.game_id))


def game_name(
    table: Table, presenter: AnyPresenter, readers: Sequence[int], *, plain: bool = False
) -> str:
    """Such as "Elements with Ben": the title, and all who sit there but the readers."""
    others = [
        player.plain if plain else player.text
        for player, seat in zip(players_at(table), table.seats, strict=True)
        if seat.person not in readers
    ]
    return f"{presenter.title} with {listed(others)}" if others else presenter.title


def stage_of(table: Table, presenter: AnyPresenter) -> str:
    """Of a lobby, its pace."""
    return presenter.stage(table.view(None)) if table.state else pace_label(table.pace)


def names_at(table: Table, reader: int | None = None) -> str:
    """For a list of tables, in which no entry may take more than a few lines."""
    names = [seat.name for seat in table.seats if reader not in seat.holders]
    longest = max(8, _NAMES_LENGTH // max(1, len(names)))
    return listed(shown_name(name, longest) for name in names) if names else ""


def as_text(table: Table, presenter: AnyPresenter, seat: int | None) -> str:
    """All that the seat's pictures show."""
    scene = scene_at(table, seat)
    view = scene.view

    def line(number: int) -> str:
        listing = scene.players[number].listing
        if view.places:
            return f"Place {view.places[number]}: {listing} · {presenter.score(view, number)}"
        turn = " · **to move**" if number == view.to_move else ""
        return f"{listing} · {presenter.seat_summary(view, number)}{turn}"

    return lines(
        None if view.places else presenter.stage(view),
        presenter.position(scene),
        *map(line, scene.ranking if view.places else presenter.seat_order(scene)),
        None if seat is None else f"**You hold:** {presenter.open_hand(view).words}",
    )


def with_text(picture: Picture, table: Table, presenter: AnyPresenter, seat: int | None) -> Picture:
    return replace(picture, text=as_text(table, presenter, seat))
