"""A tournament in the club, as its organiser and players use it."""

from data.records import Status
from tests.standin.seeding import query
from tests.support.messages import labels, text


class League:
    def __init__(self, club):
        self.club, self.organiser = club, club.member("Olga")
        self.players = []

    @property
    def messages(self):
        return [m for m in self.club.public() if text(m).lstrip("<@0123456789> #").startswith("🏆")]

    @property
    def message(self):
        (message,) = self.messages
        return message

    async def stored(self):
        store = self.club.tournaments.store
        return await store.load(await store.highest_id())

    async def tables(self):
        ids = query(self.club.database, "SELECT id FROM tables WHERE event_id ORDER BY id")
        return await self.club.services.tables.each(table_id for (table_id,) in ids)

    async def open(self, game, people, name="Winter Cup", **options):
        club = self.club
        options = {"length": "short", "games": 2} | options
        await club.slash(self.organiser, "tournament", name=name, game=game.id, **options)
        self.players = [club.aiko, club.ben, club.cleo, club.dario][:people]
        self.players += [club.member(f"Player {n}") for n in range(len(self.players), people)]
        for member in self.players:
            await club.press(member, self.message, "Join")

    async def start(self, game, people, **options):
        await self.open(game, people, **options)
        await self.club.press(self.organiser, self.message, "Start now")

    async def remove(self, member):
        more = await self.club.press(self.organiser, self.message, "More")
        question = await self.club.pick(self.organiser, more, "Remove a player", member)
        return (
            await self.club.press(self.organiser, question, "Yes") if labels(question) else question
        )

    async def play(self, table):
        self.club.watched = table.id
        await self.club.fast_forward(
            lambda moves: self.club.rng.choice([m for m in moves if str(m) != "give up"] or moves)
        )

    async def play_out(self):
        for table in await self.tables():
            if table.status is Status.PLAYING:
                await self.play(table)
