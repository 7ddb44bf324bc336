"""The screens of a large club, with long names."""

from dataclasses import replace
from random import Random

from bot.messages.language import ENGLISH
from bot.screens.pages import Pages
from bot.screens.parts import Offer
from bot.tables import lobby, results, turns
from bot.tables.table import Person, Table
from cogs.daily.screens import DAILY_OFFER, SETUP_OFFER
from cogs.general.help import GAME_PAGE, game_page, home_screen
from cogs.general.open_tables import tables_screen
from cogs.general.server_setup import setup_screen
from cogs.regulars import screens as regulars
from cogs.standings.history import history_screen
from cogs.standings.screens import Board, Ranked, leaderboard_post, leaderboard_screen
from cogs.tournament import private_screens as private
from cogs.tournament import steps
from cogs.tournament.screens import tournament_post
from data.records import Mover, Pace, Seat, ServerSettings, Status
from data.standings import Rating, Tally
from data.tournaments import Entrant, Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase
from tests.support.gallery import NAMES, NOW
from tests.support.games import seed, shortest_options
from tests.support.screens import presenter_of

GAME = GAMES["krass-kariert"]  # which has the longest title
LEAGUE = "The Wolkenstein Winter Championship 2027"
LONG = [f"{NAMES[n % 6]} von Wolkenstein {n}"[:32] for n in range(200)]

LINK = f"https://discord.com/channels/{10**18}/{10**18}/{10**18}"


def screens(guild, say=ENGLISH):
    presenter, rng = presenter_of(GAME.id).speaking(say), Random(0)
    presenters, pages = {GAME.id: presenter}, Pages(999, 3, 99)
    table = Table(
        id=1,
        game_id=GAME.id,
        rules_version=GAME.rules_version,
        options=GAME.full_options(shortest_options(GAME)),
        seed=seed(0),
        guild_id=1,
        channel_id=1,
        opened_at=NOW,
        pressed=(1, 2, 3, 4, 5),
        seats=tuple(Seat(LONG[n], n + 1) for n in range(5)),
    )
    waiting = [replace(table, id=n, seats=table.seats[:4]) for n in (1, 2, 3)]
    links = {each.id: LINK for each in waiting}
    yield (
        "tables",
        tables_screen(waiting, links, presenters, Person(9, ""), pages, say, [regulars.OFFER]),
    )
    table = lobby.dealt(table)
    while table.status is Status.PLAYING:
        table = turns.moved(table, str(rng.choice(table.state.legal_moves())), Mover.PERSON)
    result = tuple(o._replace(rating=1089, gain=-12) for o in results.decided(table))
    over = [replace(table, id=n, result=result) for n in (1, 2, 3)]
    yield "history", history_screen(over, presenters, 1, 2, pages, lambda *_: [], say)
    league = Tournament(
        id=1,
        guild_id=1,
        channel_id=1,
        organiser=1,
        name=LEAGUE,
        game_id=GAME.id,
        options={"lives": 3},
        pace=Pace.DAY,
        games_each=6,
        closes_at=NOW + 86400,
        entrants=tuple(Entrant(n + 1, name) for n, name in enumerate(LONG)),
    )
    won = replace(league, champions=(0,))
    leaders = [Ranked(n + 1, LONG[n], Rating(n, 50 - n, 2, 4), Tally(120, 45)) for n in range(20)]
    own, titles = leaders[-1]._replace(rank=123), private.champions([won] * 4, say)
    yield "leaderboard", leaderboard_screen(presenter, Board(leaders, 12, own))
    yield "champions above it", leaderboard_screen(presenter, Board(leaders[:5]), titles)
    yield "posted leaderboard", leaderboard_post(presenter, Board(leaders, 12))
    channels = tuple(channel.id for channel in guild.text_channels)
    every = [presenter_of(game_id).speaking(say) for game_id in GAMES]
    places = [Offer(Phrase("Settings"), GAME_PAGE(str(n))) for n in range(4)]
    places.append(regulars.OFFER)
    yield "regular", regulars.choices_screen([each.title for each in every], 15, 0, say)
    yield "home", home_screen(every, [DAILY_OFFER], places, say)
    yield "game", game_page(presenter)
    yield "setup", setup_screen(guild, ServerSettings(channels, threads=True), [SETUP_OFFER], say)
    yield "noisy setup", setup_screen(guild, ServerSettings(channels), [SETUP_OFFER], say)

    yield "sign-up", tournament_post(league, presenter)
    yield "managing", private.more_screen(league, presenter, 1, Person(999, ""))
    night = replace(league, pace=Pace.LIVE, varied="short", entrants=league.entrants[:9])
    night = steps.started(night)
    yield "night", tournament_post(night, presenter)
    watched = [(lobby.dealt(each), LINK) for each in waiting * 3][: private.WATCHED]
    yield "watching", private.watch_screen(night, presenter, watched, Pages(50, private.WATCHED, 1))
    night = replace(night, fixtures=[replace(f, points=(4, 2, 0)) for f in night.fixtures])
    yield "break", tournament_post(night, presenter)
    yield "podium", tournament_post(steps.end_early(night, Person(1, "")), presenter)
    league = steps.started(league)
    played = [replace(f, points=(6, 4, 2, 0), winners=(0,)) for f in league.fixtures]
    league = replace(league, fixtures=(*played[:-1], league.fixtures[-1]))
    yield "league", tournament_post(league, presenter)
    own = dict.fromkeys(range(250, 256), LINK)
    yield "standings", private.standings_screen(league, say, 1, 20, own)
    yield (
        "champions",
        tournament_post(replace(league, stage=Stage.FINISHED, champions=(0, 2, 5)), presenter),
    )
