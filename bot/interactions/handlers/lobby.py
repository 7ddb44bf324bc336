"""Clicks in a lobby."""

from dataclasses import replace
from functools import partial

from bot.delivery import replies
from bot.errors import Refusal
from bot.interactions import opening
from bot.interactions.click import Click
from bot.interactions.routes import Routes
from bot.interactions.venue import can_see
from bot.messages.actions import Address, UnknownControl
from bot.runtime.tables import RematchOpen, Step
from bot.screens import dialogs
from bot.screens import lobby as screen
from bot.screens.hand import Showing
from bot.screens.learning import OPEN_TABLE
from bot.screens.table import NEXT_LEVEL, OTHER_GAME, REMATCH
from bot.services import now
from bot.tables import history, lobby, rematch
from bot.tables.table import Table
from data.delivery import Ping, Reason
from data.records import Pace, Status
from engines.phrases import Phrase
from engines.thinking import Level

routes = Routes()


@routes.on(OPEN_TABLE)
async def open_table(click: Click, game_id: str) -> None:
    await opening.open_lobby(click, opening.LobbyRequest(click.presenter(game_id)))


@routes.on(REMATCH)
async def play_the_same_game(click: Click) -> None:
    await play_again(click, (await click.table()).game_id)


@routes.on(NEXT_LEVEL)
async def play_next_level(click: Click) -> None:
    old = await click.table()
    await _open_rematch(click, old.game_id, lobby.next_level(old))


@routes.on(OTHER_GAME)
async def offer_other_games(click: Click) -> None:
    old = await _to_play_again(click)
    await click.answer(dialogs.other_games(old, [*click.presenters.values()], click.say), anew=True)


@routes.on(dialogs.PLAY_AGAIN)
async def play_again(click: Click, game_id: str) -> None:
    await _open_rematch(click, game_id, None)


async def _open_rematch(click: Click, game_id: str, level: Level | None) -> None:
    click.require_time_to_read()
    old, presenter = await _to_play_again(click), click.presenter(game_id)
    guests = rematch.guests_of_rematch(old)
    if len(guests) > presenter.player_counts[-1]:
        raise UnknownControl
    first = await click.services.store.open_rematch(old.guild_id, old.id, game_id)
    if first is None:
        request = opening.LobbyRequest(
            presenter, partial(rematch.rematch, old=old, level=level), guests
        )
        try:
            return await opening.open_lobby(click, request)
        except RematchOpen as meanwhile:
            first = meanwhile.table_id
    click = replace(click, address=Address(first))
    following = await click.table()
    link = await click.services.link_to(following)
    if following.game_id != game_id:
        other = click.presenter(following.game_id)
        return await click.answer(
            screen.chosen_already(following, other, click.person, link), anew=True
        )
    if level and level is not lobby.level_of_computers(following):
        raise Refusal("Your rematch is still open: {link}", link=link)
    if click.user_id not in following.people and following.state:
        raise Refusal("The rematch has started without you: {link}", link=link)
    return await _join_from_afar(
        click, old.pace, Phrase("You have a seat at the rematch: {link}", link=link)
    )


async def _to_play_again(click: Click) -> Table:
    old = await click.table()
    history.require_over(old)
    if click.interaction.guild_id != old.guild_id:
        raise Refusal("Press Rematch in the table's own server, where the others can join.")
    if not rematch.may_rematch(old, click.user_id):
        raise Refusal(
            "Only its players can ask for a rematch. Open a table with `/{game} start`.",
            game=old.game_id,
        )
    return old


async def _join_from_afar(click: Click, pace_seen: Pace, news: Phrase) -> None:
    table = await click.table()
    with click.services.answers.at(table.id, click.user_id):
        if click.user_id not in table.people:
            table = await _seat(click, pace_seen)
        if table.status is Status.PLAYING:
            await click.services.open_hands.show(click.interaction, table, Showing(), anew=True)
    if table.status is Status.LOBBY:
        await click.tell(news, anew=True)
    await click.announce_seated(table)


@routes.on(screen.JOIN)
async def join(click: Click, pace_seen: Pace) -> None:
    try:
        table = await _seat(click, pace_seen)
    except lobby.NoRoom as refusal:
        return await click.answer(
            screen.no_room(await click.table(), refusal.reason, click.say), anew=True
        )
    await (click.show_hand(table) if table.state else _acknowledge(click, table))
    return await click.announce_seated(table)


@routes.on(screen.SECOND_TABLE)
async def open_second_table(click: Click) -> None:
    """All who were turned away meet at one table, so it is opened only if there is none yet."""
    click.require_time_to_read()
    full, services = await click.table(), click.services
    places = await services.store.lobbies_in(full.guild_id or 0)
    for other in await services.tables.each(p.id for p in places if can_see(click.interaction, p)):
        has_room = click.user_id in other.people or lobby.can_join(other, click.person)
        if has_room and rematch.has_settings_of(other, full):
            news = Phrase(
                "You have a seat at this table: {link}", link=await services.link_to(other)
            )
            return await _join_from_afar(replace(click, address=Address(other.id)), full.pace, news)
    prepare = partial(rematch.with_settings_of, other=full)
    request = opening.LobbyRequest(click.presenter(full.game_id), prepare, thread=full.own_thread)
    return await opening.open_lobby(click, request)


async def _seat(click: Click, pace_seen: Pace) -> Table:
    await click.services.limits.require_room_for(click.user_id)
    person = click.person
    table = await click.change(
        lambda table: rematch.started_if_all_are_back(lobby.join(table, person, pace_seen), now())
    )
    if person.id in table.invited:
        await click.services.store.invitations.accepted(person.id, table.people[0])
    return table


@routes.on(screen.AGREE)
async def agree(click: Click, pace_seen: Pace) -> None:
    await _take(click, lambda table: lobby.agree(table, click.user_id, pace_seen))


@routes.on(screen.INVITE)
async def invite(click: Click, _: int) -> None:
    table, host = await click.table(), click.user_id
    guests = [g for g in click.picked_people if g.id not in (*table.people, *table.invited)]
    lobby.invite(table, host, guests)  # so that a refused invitation is not counted
    pinged = [g.id for g in guests if await click.services.invitations.may_ping(g.id, host)]
    calling = opening.raising(Ping(guest, Reason.INVITED) for guest in pinged)
    await _acknowledge(click, await click.change(lambda t: lobby.invite(t, host, guests), calling))
    if text := opening.not_pinged([g for g in guests if g.id not in pinged], click.say):
        await click.answer(dialogs.notice(text), anew=True)


@routes.on(screen.LEAVE)
async def leave(click: Click) -> None:
    await _take(click, lambda table: lobby.leave(table, click.user_id))


@routes.on(screen.ADD_COMPUTER)
async def add_computer(click: Click, seen: int) -> None:
    await _take(click, lambda table: lobby.add_computer(table, click.user_id, seen))


@routes.on(screen.REMOVE_COMPUTER)
async def remove_computer(click: Click, seen: int) -> None:
    await _take(click, lambda table: lobby.remove_computer(table, click.user_id, seen))


@routes.on(screen.REMOVE_PERSON)
async def remove_person(click: Click, unwanted: int) -> None:
    await _take(click, lambda table: lobby.remove(table, click.user_id, unwanted))


@routes.on(screen.SET_OPTION)
async def set_option(click: Click, name: str, value: str) -> None:
    await _take(click, lambda table: lobby.set_option(table, click.user_id, name, value))


@routes.on(screen.SET_LEVEL)
async def set_level(click: Click, level: str) -> None:
    await _take(click, lambda table: lobby.set_level(table, click.user_id, level))


@routes.on(screen.CANCEL)
async def cancel(click: Click) -> None:
    moderator = await click.moderates(await click.table())
    await _take(click, lambda table: lobby.cancel(table, click.user_id, moderator=moderator))


@routes.on(screen.START)
async def start(click: Click) -> None:
    await click.show_hand(await click.change(lambda table: lobby.start(table, click.user_id)))


@routes.on(screen.PLAY_ALONE)
async def play_alone(click: Click) -> None:
    await click.show_hand(
        await click.change(partial(lobby.against_computers, user_id=click.user_id))
    )


async def _take(click: Click, step: Step) -> None:
    await _acknowledge(click, await click.change(step))


async def _acknowledge(click: Click, table: Table) -> None:
    message = click.interaction.message
    if click.interaction.guild_id == table.guild_id and not (message and message.flags.ephemeral):
        await replies.quietly(click.interaction)
    else:  # the lobby, which would show it, is out of sight
        link = await click.services.link_to(table)
        await click.tell(Phrase("Done. The table is here: {link}", link=link))
