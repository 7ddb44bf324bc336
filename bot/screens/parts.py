"""Parts of more than one screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player, Scene
from bot.messages.actions import Action, Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Picture, Screen, Tone, lines, sentences, small
from bot.messages.language import Language
from bot.messages.markup import without_bold
from bot.messages.words import shown_name, span
from bot.screens.scenes import Named, finishers, name_of, players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables.table import Table
from engines.phrases import Phrase

PLAY = Verb("play", no_payload)
MORE = Verb("more", no_payload)
SLOW_DOWN = Verb("slow", no_payload)
REPLAY = Verb("replay", no_payload)
RULES = Verb("rules", a_text)  # with the game's id

_NAMES_LENGTH = 40
_REWOUND = Phrase("⚠️ Restored from a backup: its deals may be known, so this game is not rated.")


class Offer(NamedTuple):
    """A button that a feature adds to a table's screens."""

    label: Phrase
    action: Action
    address: Address | None = None  # if not the table's own
    prompt: Phrase | None = None  # a sentence about it, for a ping

    def button(self, say: Language, tone: Tone = Tone.PLAIN) -> Button:
        return Button(say(self.label), self.action, tone, address=self.address)


def address_of(table: Table) -> Address:
    return Address(table.id, len(table.moves))


def screen_for(table: Table, blocks: Sequence[Block]) -> Screen:
    return Screen(blocks, address_of(table))


def go_to_link(link: str, say: Language) -> str:
    return f"[{say('Go to it')}]({link})"


def subtitle(table: Table, say: Language) -> str:
    if table.rewound:
        return small(say(_REWOUND))
    if table.friendly:
        return small(say("This is a friendly game: it is not rated, and everyone has Hint."))
    return small(say(Phrase.from_stored(table.terms.title))) if table.terms.title else ""


def more_button(say: Language) -> Button:
    return Button(say("More"), MORE())


def slow_down_button(say: Language) -> Button:
    return Button(say("Go on at day pace"), SLOW_DOWN())


def rules_button(presenter: AnyPresenter) -> Button:
    return Button(presenter.say("Rules"), RULES(presenter.game_id))


def seat_range(presenter: AnyPresenter) -> str:
    return presenter.say("{range} players", range=span(presenter.player_counts))


def game_name(
    table: Table, presenter: AnyPresenter, readers: Sequence[int], *, plain: bool = False
) -> str:
    """Name a game by its title and all who play but the readers, as in "Elements with Ben"."""
    holders: Sequence[Named] = table.result or table.seats
    players = (finishers if table.result else players_at)(table, presenter.say)
    others = [
        player.plain if plain else player.text
        for player, holder in zip(players, holders, strict=True)
        if holder.person not in readers
    ]
    title = presenter.title
    return presenter.say("{title} with {names}", title=title, names=others) if others else title


def stage_of(table: Table, presenter: AnyPresenter) -> str:
    """Say how far a game has got, or for a lobby what its pace is."""
    return (
        presenter.stage(table.view(None)) if table.state else pace_label(table.pace, presenter.say)
    )


def short_names(players: Sequence[Named], say: Language) -> str:
    """List players' names, shortened so that they take only a few lines."""
    longest = max(8, _NAMES_LENGTH // max(1, len(players)))
    return say.listed(shown_name(name_of(player, say), longest) for player in players)


def as_text(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], *, layout: bool = True
) -> str:
    """Put the viewer's pictures into words, with what a move depends on first."""
    view, say = scene.view, scene.say
    summaries = {} if view.places else presenter.seat_summaries(scene)

    def line(player: Player) -> str:
        if view.places:
            place = say("Place {place}: {name}", place=player.place, name=player.listing)
            score = player.status or presenter.score(view, player.seat)
            return f"{place if player.place else player.listing} · {score}"
        turn = f" · **{say('to move')}**" if player.seat == table.to_move else ""
        return f"{player.listing} · {summaries[player.seat]}{turn}"

    running = [scene.players[seat] for seat in summaries]
    return lines(
        None
        if view.seat is None or view.places
        else say("**You hold:** {cards}", cards=presenter.open_hand(view).words),
        presenter.position(scene),
        *map(line, running or finishers(table, say, view.seat)),
        None if view.places else presenter.stage(view),
        presenter.layout(scene) if layout else None,
    )


def with_text(
    picture: Picture,
    table: Table,
    presenter: AnyPresenter,
    seat: int | None,
    *,
    layout: bool = True,
) -> Picture:
    """Give a table's picture the words that stand for it, and a running game's figures too."""
    scene = scene_at(table, seat, presenter.say)
    picture = picture if scene.view.places else with_seats(picture, presenter, scene)
    return replace(
        picture, text=lines(as_text(table, presenter, scene, layout=layout), picture.text)
    )


def with_seats(picture: Picture, presenter: AnyPresenter, scene: Scene[Any]) -> Picture:
    """Add to a table's alt text what lies in front of each player."""
    seats = (
        scene.say(
            "{heading}: {words}.", heading=scene.players[seat].plain, words=without_bold(facts)
        )
        for seat, facts in presenter.seat_summaries(scene).items()
    )
    return replace(picture, alt=sentences(picture.alt, *seats))
