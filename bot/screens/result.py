"""A game's result in words, told as `/stats` and the ratings count it."""

from dataclasses import replace
from typing import Any

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, small
from bot.messages.words import listed
from bot.screens.scenes import players_at, scene_at
from bot.tables.results import Part, outcomes, places_of_people
from bot.tables.table import Table
from data.records import RatingChange

_PARTS = {
    Part.RESIGNED: "{name} resigned, and counts as last.",
    Part.REMOVED: "{name} was removed, and is not counted or rated.",
    Part.MISSED_MOST: "{name} missed most turns, and counts as last.",
    Part.NEVER_LOOKED: "{name} never opened their hand, and is not counted or rated.",
    Part.TOO_LATE: "{name} sat down too late to move, and is not counted or rated.",
}


def credited_scene(table: Table) -> Scene[Any]:
    """A seat's place is its person's only if they played it. Otherwise it is the stand-in's."""
    scene = scene_at(table, None)
    played = {outcome.seat for outcome in outcomes(table) if outcome.part is Part.PLAYED}
    players = (
        replace(player, name=f"Stand-in for {player.name}", computer=True)
        if seat.holders and player.seat not in played
        else player
        for player, seat in zip(scene.players, table.seats, strict=True)
    )
    return replace(scene, players=tuple(players))


def verdict(scene: Scene[Any]) -> str:
    winners = [scene.name(seat) for seat in scene.seats if scene.view.places[seat] == 1]
    return f"{winners[0]} wins!" if len(winners) == 1 else f"{listed(winners)} win!"


def remarks(table: Table) -> str:
    """The ratings or why there are none, and those who are not in the standings."""
    players, changes, found, ratings = players_at(table), _changes(table), [], []
    for person, seat, part in outcomes(table):
        if part is Part.PLAYED and person in changes:
            ratings.append(f"{players[seat].text} {changed(changes[person])}")
        elif part is not Part.PLAYED:
            name = players[seat].text
            who = name if person == table.seats[seat].user_id else f"A player before {name}"
            found.append(_PARTS[part].format(name=who))
            if change := changes.get(person):
                found[-1] += f" Their rating is {changed(change)}."
    rated = f"New ratings: {' · '.join(ratings)}" if ratings else None
    return small(lines(rated, *found, _why_unrated(table) if table.rating_changes == () else None))


def _changes(table: Table) -> dict[int | None, RatingChange]:
    return {change.user_id: change for change in table.rating_changes or ()}


def changed(change: RatingChange) -> str:
    gain = f"{change.after - change.before:+}".replace("-", "−")
    return f"{change.after} ({gain})"


def _why_unrated(table: Table) -> str:
    if table.guild_id is None:
        return "Games in a direct message are not counted or rated."
    if table.rewound:
        return "This game is not counted or rated, as it was restored from a backup."
    if len(places_of_people(table)) < 2:
        return "No rating changes, as that takes two people who played."
    return "No rating changes, as everyone counts as last."
