"""The buttons of `/privacy`."""

from bot.delivery import replies
from bot.interactions.click import Click
from bot.runtime import privacy
from bot.screens import dialogs


async def export(click: Click) -> None:
    await replies.quietly(click.interaction)  # a long history takes a while
    await click.answer(
        dialogs.personal_data(await privacy.export(click.services.tables, click.user_id))
    )


async def ask_to_forget(click: Click) -> None:
    await click.answer(dialogs.confirm_forgetting())


async def forget(click: Click) -> None:
    services = click.services
    await replies.quietly(click.interaction)
    for table_id in await privacy.forget(services.tables, click.user_id):
        services.autoplay.request(table_id)
        await services.open_hands.remove(table_id, click.user_id)
    await click.answer(dialogs.notice("Your data has been deleted."))
