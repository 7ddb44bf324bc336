"""The ways in which a person can leave a running table."""

from bot.tables import presence
from cogs.privacy import anonymising
from tests.support.sitting import MODERATOR

WAYS_OUT = {
    "resigning": lambda table, person: presence.resign(table, person.id),
    "removal": lambda table, person: presence.hand_to_computer(
        table, MODERATOR, person.id, moderator=True
    ),
    "deleting": lambda table, person: anonymising.left_for_good(table, person.id, person.pseudonym),
    "ending": lambda table, person: presence.end(table, person, moderator=True),
}
