"""The JSON that Discord sends, with as little in it as discord.py accepts."""

import json

BOT = {"id": "900", "username": "Kamon", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "900", "name": "Kamon", "description": "", "icon": None, "owner": BOT}
APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}
PERMISSIONS = "309237763072"
TIME = "2026-01-01T00:00:00+00:00"


def body_of(raw):
    """Of an upload, only its first part, which is the JSON."""
    if raw.startswith(b"--"):
        start = raw.index(b"\r\n\r\n") + 4
        raw = raw[start : raw.index(b"\r\n--", start)]
    return json.loads(raw) if raw else None


def token(number):
    return f"t{number}".ljust(200, "x")  # as long as a real one, since the bot keeps them


def login(port, application, shards):
    gateway = {"url": f"ws://127.0.0.1:{port}/gateway", "shards": shards}
    gateway["session_start_limit"] = {
        "total": 1000,
        "remaining": 1000,
        "reset_after": 0,
        "max_concurrency": 1,
    }
    return {"users/@me": BOT, "oauth2/applications/@me": application, "gateway/bot": gateway}


def commands(synced):
    common = {"application_id": "900", "version": "1"}
    return [command | common | {"id": str(number)} for number, command in enumerate(synced, 1)]


def ready(port, guild_ids, shard):
    return {
        "user": BOT,
        "application": APPLICATION,
        "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
        "session_id": "session",
        "shard": shard or [0, 1],
        "resume_gateway_url": f"ws://127.0.0.1:{port}/gateway",
    }


def user(user_id):
    """People are named after the last digit of their id."""
    return {
        "id": str(user_id),
        "username": f"P{int(user_id) % 10}",
        "discriminator": "0",
        "avatar": None,
    }


def channel(channel_id, kind=0):
    facts = {"id": str(channel_id), "type": kind, "name": "games", "position": 0}
    if kind in (10, 11, 12):
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIME}
        facts |= {"parent_id": "1", "owner_id": BOT["id"], "thread_metadata": state}
        return facts | {"message_count": 0, "member_count": 1}
    return facts | {"permission_overwrites": [], "bitrate": 64000, "user_limit": 0}


def guild(guild_id, channel_ids):
    everyone = {
        "id": str(guild_id),
        "name": "@everyone",
        "permissions": PERMISSIONS,
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(guild_id),
        "name": "Club",
        "unavailable": False,
        "roles": [everyone],
        "members": [{"user": BOT, "roles": [], "joined_at": TIME, "flags": 0}],
        "channels": list(map(channel, channel_ids)),
    }


def message(stored):
    return {
        "id": str(stored.id),
        "channel_id": str(stored.channel_id),
        "author": BOT,
        "type": 18 if stored.thread_id else 0,
        **({"message_reference": {"channel_id": stored.thread_id}} if stored.thread_id else {}),
        "content": stored.content,
        "timestamp": TIME,
        "flags": 32768 * (not stored.content) | 64 * stored.ephemeral,
        "components": stored.components,
        **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
    }


def interaction(number, user_id, guild_id, channel_id, data, source):
    member = {
        "user": user(user_id),
        "roles": [],
        "joined_at": TIME,
        "flags": 0,
        "permissions": PERMISSIONS,
    }
    return {
        "id": str(number),
        "application_id": "900",
        "type": 3 if source else 2,
        "token": token(number),
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(channel_id),
        "member": member,
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 2**23,
        **({"message": message(source)} if source else {}),
    }
