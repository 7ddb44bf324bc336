"""A game's result in words, told as `/stats` and the ratings count it."""

from dataclasses import replace
from typing import Any

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences, small
from bot.messages.language import Language
from bot.screens.scenes import players_at, scene_at
from bot.tables.results import Part, outcomes, places_of_people
from bot.tables.table import Table
from data.records import RatingChange
from engines.phrases import Phrase

_PARTS = {
    Part.RESIGNED: Phrase("{name} resigned, and counts as last."),
    Part.REMOVED: Phrase("{name} was removed, and is not counted or rated."),
    Part.MISSED_MOST: Phrase("{name} missed most turns, and counts as last."),
    Part.NEVER_LOOKED: Phrase("{name} never opened their hand, and is not counted or rated."),
    Part.TOO_LATE: Phrase("{name} sat down too late to move, and is not counted or rated."),
}


def credited_scene(table: Table, say: Language) -> Scene[Any]:
    """A seat's place is its person's only if they played it. Otherwise it is the stand-in's."""
    scene = scene_at(table, None, say)
    played = {outcome.seat for outcome in outcomes(table) if outcome.part is Part.PLAYED}
    players = (
        replace(player, name=say("Stand-in for {name}", name=player.name), computer=True)
        if seat.holders and player.seat not in played
        else player
        for player, seat in zip(scene.players, table.seats, strict=True)
    )
    return replace(scene, players=tuple(players))


def verdict(scene: Scene[Any]) -> str:
    winners = [scene.name(seat) for seat in scene.seats if scene.view.places[seat] == 1]
    return scene.say("{names} wins!", "{names} win!", names=winners, n=len(winners))


def remarks(table: Table, say: Language) -> str:
    """The ratings or why there are none, and those who are not in the standings."""
    players, changes, found, ratings = players_at(table, say), _changes(table), [], []
    for person, seat, part in outcomes(table):
        if part is Part.PLAYED and person in changes:
            ratings.append(f"{players[seat].text} {changed(changes[person])}")
        elif part is not Part.PLAYED:
            name = players[seat].text
            if person != table.seats[seat].user_id:
                name = say("A player before {name}", name=name)
            change = changes.get(person)
            rating = change and say("Their rating is {rating}.", rating=changed(change))
            found.append(sentences(say(_PARTS[part], name=name), rating))
    rated = say("New ratings: {ratings}", ratings=" · ".join(ratings)) if ratings else None
    unrated = say(_why_unrated(table)) if table.rating_changes == () else None
    return small(lines(rated, *found, unrated))


def _changes(table: Table) -> dict[int | None, RatingChange]:
    return {change.user_id: change for change in table.rating_changes or ()}


def changed(change: RatingChange) -> str:
    gain = f"{change.after - change.before:+}".replace("-", "−")
    return f"{change.after} ({gain})"


def _why_unrated(table: Table) -> Phrase:
    if table.guild_id is None:
        return Phrase("Games in a direct message are not counted or rated.")
    if table.rewound:
        return Phrase("This game is not counted or rated, as it was restored from a backup.")
    if len(places_of_people(table)) < 2:
        return Phrase("No rating changes, as that takes two people who played.")
    return Phrase("No rating changes, as everyone counts as last.")
