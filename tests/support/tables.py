"""The table service alone, with no bot around it."""

from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import Tables
from bot.runtime.uptime import Uptime


def table_service(store, now):
    return Tables(store, now, PreferenceCache(store.preferences), Uptime(store, now, now))
