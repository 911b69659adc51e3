"""What the operator's commands share: they work on the store, and hubs may be running."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

import typer

from belote_hub.cli.failure import fail

if TYPE_CHECKING:
    from belote_hub.server.hub.moderation import Moderator

T = TypeVar("T")

StoreOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="BELOTE_STORE",
        help="As for `belote serve`.",
        show_default="SQLite in your data folder",
    ),
]


def nobody(player: str) -> str:
    return f"no player has the id {player!r}; `belote names find TEXT` lists ids"


def moderate(url: str | None, action: Callable[["Moderator"], Awaitable[T]]) -> T:
    import asyncio

    from belote_hub.protocol.errors import Refusal
    from belote_hub.server.formats import NewerFormat
    from belote_hub.server.hub.moderation import Moderator
    from belote_hub.server.store.interface import CannotOpen, Corrupt, Unavailable
    from belote_hub.server.store.opening import default_url, open_store

    async def run() -> T:
        store = await open_store(url or default_url(), create=False)
        try:
            return await action(Moderator(store))
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except (CannotOpen, Corrupt, Refusal) as error:
        fail(str(error))
    except NewerFormat:
        fail("a newer release wrote that: run this command with that release")
    except Unavailable as error:
        fail(f"the store did not answer ({error}); run the command again")
