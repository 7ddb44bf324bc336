import discord
import pytest

from engines.catalog import GAMES
from tests.support.messages import Control, controls, labels, notification, text

DUEL = GAMES["elements"]


@pytest.fixture
async def set_up(club, manager):
    screen = await club.slash(manager, "setup")

    async def choose(wanted, *picked):
        if wanted in ("Any channel", "No role"):
            return await club.pick(manager, screen, wanted, *picked)
        return await club.press(manager, screen, wanted)

    return choose


async def test_it_takes_manage_server_at_every_click(club):
    await club.lobby(DUEL)
    for action in ("setup:threads", "setup-channels:", "setup-role:"):
        assert "Manage Server" in text(
            await club.press_late(club.ben, club.table, Control("", f"k1:0:0:{action}"))
        )
    command = club.env.bot.tree.get_command("setup")
    assert command.default_permissions == discord.Permissions(manage_guild=True)


async def test_the_defaults_hold_unless_the_host_chooses(club, set_up, game):
    await set_up("Slow")
    await set_up("Short games")
    await club.restart()
    await club.press(
        club.aiko,
        await club.slash(club.aiko, "help"),
        club.services.presenters[game.id].title,
    )
    table = await club.stored()
    assert (table.pace, table.option(game.length.name)) == ("slow", game.length.values[0])
    await club.slash(club.aiko, f"{game.id} start", pace="live", length="full")
    table = await club.stored()
    assert (table.pace, table.option(game.length.name)) == ("live", game.length.default)
    assert "Agree" not in labels(club.table)


async def test_a_table_asked_for_elsewhere_opens_in_the_games_channel(club, set_up):
    await set_up("Any channel", club.channel)
    chat = club.guild.create_text_channel("chat")
    answer = await club.slash(club.aiko, "elements start", chat)
    assert (answer.is_ephemeral, str(club.channel.id) in text(answer)) == (True, True)
    assert (club.public(chat), "Join" in labels(club.table)) == ([], True)
    listing = await club.slash(club.aiko, "games", chat)
    bring = next(c for c in controls(listing) if ":bring:" in c.value)
    assert "keeps its tables in" in text(await club.press(club.aiko, listing, bring))
    await club.slash(club.aiko, "tournament", chat, name="Cup", game="elements")
    assert (club.public(chat), "Cup" in text(club.public()[-1])) == ([], True)


async def test_not_if_the_host_or_the_bot_is_shut_out_of_it_and_anywhere_once_it_is_gone(
    club, set_up
):
    overwrites = {
        club.ben: discord.PermissionOverwrite(view_channel=False),
        club.env.bot.user: discord.PermissionOverwrite(attach_files=False),
    }
    closed = club.guild.create_text_channel("closed", overwrites=overwrites)
    assert "Allow Kamon **Attach Files**" in text(await set_up("Any channel", closed))
    assert "that you cannot use" in text(await club.slash(club.ben, "elements start"))
    assert "**Attach Files**" in text(await club.slash(club.aiko, "elements start"))
    club.env.backend.delete_channel(closed.id)
    assert "Join" in labels(await club.slash(club.ben, "elements start"))


async def test_a_channel_that_is_hidden_from_the_bot_is_not_blamed_on_the_member(club):
    """Discord shows it to the bot with one overwrite, whatever its members may really do."""
    as_shown = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden = club.guild.create_text_channel("hidden", overwrites=as_shown)
    await club.store.servers.change(club.guild.id, channels=(hidden.id,))
    refusal = text(await club.slash(club.ben, "elements start"))
    assert f"must allow Kamon **View Channel** in <#{hidden.id}>" in refusal


async def test_with_threads_the_channel_holds_one_line_for_a_whole_game_and_its_rematch(
    club, set_up
):
    await set_up("A thread for each table")
    parent = club.channel
    await club.slash(club.aiko, "elements start", length="short")
    (club.channel,) = parent.threads
    await club.press(club.ben, club.table, "Join")
    await club.press(club.ben, club.table, "Start")
    await club.fast_forward()
    await club.press(club.ben, club.table, "Rematch")
    assert (len(club.public(parent)), len(parent.threads), len(club.tables())) == (1, 1, 2)


async def test_the_role_is_pinged_for_open_seats_at_most_every_six_hours(club, set_up):
    role = club.guild.create_role("Players", mentionable=True)
    await set_up("No role", role)
    await set_up("A thread for each table")

    async def pings(**options):
        await club.slash(club.aiko, "elements start", **options)
        return [m for m in club.public() if f"<@&{role.id}>" in m.content]

    assert (
        await pings(computers=1)
        == await pings(invite=club.ben)
        == await pings(invitation_only=True)
        == []
    )
    (ping,) = await pings()
    assert ("Seats are open for Elements with Aiko" in notification(ping), ping.ping_role_ids) == (
        True,
        [role.id],
    )
    await club.restart()
    await club.wait(hours=5.9)
    assert len(await pings()) == 1
    await club.wait(hours=0.1)
    assert len(await pings()) == 2


async def test_a_table_opens_in_the_channel_when_discord_has_no_more_threads(club, set_up):
    await set_up("A thread for each table")
    club.fail("POST", "/channels/*/threads", 400, 160006)
    await club.slash(club.aiko, "elements start")
    assert "Join" in labels(club.table)


@pytest.mark.parametrize("end", ["Join", "Cancel"])
async def test_the_roles_ping_goes_once_no_seat_is_open(club, set_up, end):
    await set_up("No role", club.guild.create_role("Players", mentionable=True))
    await club.lobby(DUEL)
    await club.restart()
    assert "Seats are open" in text(club.public()[-1])
    await club.press(club.ben if end == "Join" else club.aiko, club.table, end)
    assert not any("Seats are open" in text(message) for message in club.public())


async def test_a_server_that_notifies_for_all_messages_is_offered_threads(club, manager):
    screen = await club.slash(manager, "setup")
    assert "notifies everyone" in text(screen)
    await club.press(manager, screen, controls(screen)[-2])
    assert (await club.store.servers.of(club.guild.id)).threads
    assert "notifies everyone" not in text(screen)
    await club.press(manager, screen, "Tables in the channel")
    club.env.bot.get_guild(
        club.guild.id
    ).default_notifications = discord.NotificationLevel.only_mentions
    assert "notifies everyone" not in text(await club.slash(manager, "setup"))
