"""The primary that sentinels watch, on redis-py's `Sentinel`."""

from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.sentinel import Sentinel, SentinelManagedConnection

from belote_hub.server.store.interface import Timeouts, Unavailable
from belote_hub.server.store.redis.clients import (
    TlsConnection,
    client_of,
    connection_options,
    tls_options,
)
from belote_hub.server.store.redis.errors import FAILURES, describe
from belote_hub.server.store.redis.topology import ChangingTopology
from belote_hub.server.store.redis.url import Address, RedisUrl


class _ManagedTlsConnection(SentinelManagedConnection, TlsConnection):
    pass


class _Sentinels(Sentinel):
    """Asks for the primary by name.

    redis-py asks for `SENTINEL MASTERS`. The documented access rules forbid that, and it names the
    old primary until every replica follows the new one, so the moves written meanwhile are lost.
    """

    def __init__(self, url: RedisUrl, timeouts: Timeouts) -> None:
        super().__init__([], **connection_options(url.login, timeouts))
        self._clients = {
            address: client_of(address, url.sentinel_login, timeouts) for address in url.seeds
        }
        self._last_named = url.seeds[0]

    async def discover_master(self, service_name: str) -> Address:
        """Each new connection asks. It gets the last answer, so it never waits for a sentinel."""
        return self._last_named

    def doubt_first(self) -> None:
        """The sentinel that is asked first may be cut off from the others, and out of date."""
        first = next(iter(self._clients))
        self._clients[first] = self._clients.pop(first)

    async def ask(self, name: str) -> Address:
        """Ask in turn until one knows. Those that do not are asked last next time."""
        for address, client in list(self._clients.items()):
            why = f"it watches no primary named {name!r}"
            try:
                found: Any = await client.sentinel_get_master_addr_by_name(name, True)
                if found:
                    self._last_named = Address(found[0].decode(), found[1])
                    return self._last_named
            except FAILURES as error:
                why = describe(error, greeted=False)
            self._clients[address] = self._clients.pop(address)
        if "needs a password" in why:
            raise Unavailable(f"The sentinel at {address} needs ?sentinel_password=…")
        raise Unavailable(f"Redis at {address}: {why}")

    async def aclose(self) -> None:
        for client in self._clients.values():
            with suppress(*FAILURES):
                await client.aclose()


class SentinelTopology(ChangingTopology):
    def __init__(self, url: RedisUrl, timeouts: Timeouts) -> None:
        super().__init__(url, timeouts)
        self._sentinels = _Sentinels(url, timeouts)

    def client(self, address: Address, **options: Any) -> Redis:
        tls = tls_options(self.url.login, _ManagedTlsConnection)
        client: Redis = self._sentinels.master_for(self.url.service, **tls, **options)
        return client

    async def close(self) -> None:
        await super().close()
        await self._sentinels.aclose()

    async def _look(self, after_error: bool) -> bool:
        if after_error:
            self._sentinels.doubt_first()
        before, self._primary = self._primary, await self._sentinels.ask(self.url.service)
        return before != self._primary
