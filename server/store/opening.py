"""From a URL to an open store."""

import logging
import re
from pathlib import Path

import platformdirs

from belote_hub.server.store.contents import Copyable
from belote_hub.server.store.findings import Verdict
from belote_hub.server.store.interface import CannotOpen, Timeouts

log = logging.getLogger(__name__)

DEFAULT_TIMEOUTS = Timeouts()

_SQLITE = "sqlite:///"
_REDIS = re.compile(
    r"((redis|valkey)s?(\+sentinel|\+cluster)?|((redis|valkey)\+)?unix)://", re.IGNORECASE
)


async def open_store(
    url: str, *, exclusive: bool = False, create: bool = True, timeouts: Timeouts | None = None
) -> Copyable:
    """Open the store, or raise `CannotOpen`.

    A hub passes `exclusive`, which keeps a second hub off its SQLite file, and logs what is
    unsafe about its Redis. Without `create`, a store that is not there yet is refused.
    """
    url, timeouts = url.strip(), timeouts or DEFAULT_TIMEOUTS
    try:
        # Each kind is imported when it is asked for: a solo game need not load Redis's client.
        if is_shared(url):
            from belote_hub.server.store.redis.store import RedisStore

            store = await RedisStore.open(url, timeouts, create=create)
            try:
                for finding in await store.warnings() if exclusive else ():
                    if finding.verdict is not Verdict.OK:
                        log.warning("%s", finding)
            except BaseException:
                await store.close()
                raise
            return store
        if (location := sqlite_location(url)) is not None:
            from belote_hub.server.store.sqlite.store import SqliteStore

            return await SqliteStore.open(location, timeouts, exclusive=exclusive, create=create)
        raise CannotOpen("a store's URL looks like sqlite:///FILE or redis://HOST:PORT")
    except CannotOpen as error:
        line = " ".join(f"Cannot open the store {redacted(url)}: {error}".splitlines())
        raise CannotOpen(line) from None


def sqlite_location(url: str) -> str | None:
    """What follows `sqlite:///`, or None for any other URL."""
    url = url.strip()
    return url[len(_SQLITE) :] if url.lower().startswith(_SQLITE) else None


def default_url() -> str:
    """A SQLite file in the user's data folder. Opening it makes both, for that user alone."""
    return _SQLITE + str(Path(platformdirs.user_data_dir("belote-hub", False), "belote.db"))


def redacted(url: str) -> str:
    """The URL without its passwords, even when it is too malformed to parse."""
    if url.strip().lower().startswith("sqlite:"):
        return url
    scheme, slashes, rest = url.partition("://")
    if not slashes:
        scheme, rest = "", url
    # A password may hold any character, so everything that could be part of one goes.
    secret = re.search(r"[?&][^=&]*pass[^=&]*=", rest, re.IGNORECASE)
    if secret:
        if "@" in rest[secret.end() :]:
            return f"{scheme}{slashes}***"
        rest = rest[: secret.end()] + "***"
    login, at, place = rest.rpartition("@")
    if at:
        user, colon, _ = login.partition(":")
        rest = f"{user}:***@{place}" if colon else f"***@{place}"
    return scheme + slashes + rest


def is_shared(url: str) -> bool:
    """Whether several hubs can use this store at once."""
    return _REDIS.match(url.strip()) is not None
