"""How every redis-py client is set up: RESP2, our TLS settings, and no retry of its own."""

import ssl
from typing import Any

from redis.asyncio import ConnectionPool, Redis, SSLConnection, UnixDomainSocketConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from belote_hub.server.store.interface import Timeouts
from belote_hub.server.store.redis.url import Address, Login


class TlsConnection(SSLConnection):
    """redis-py's own context would trust the system's authorities as well as `ssl_ca_certs`."""

    def __init__(self, *, tls: ssl.SSLContext, **options: Any) -> None:
        super().__init__(**options)
        self.ssl_context.context = tls


def connection_options(login: Login, timeouts: Timeouts) -> dict[str, Any]:
    return {
        "username": login.username or ("default" if login.password else None),
        "password": login.password,
        "db": login.db,
        "protocol": 2,
        "driver_info": None,
        # A retry would send a write twice, or subscribe again without saying what was missed.
        "retry": Retry(NoBackoff(), 0, supported_errors=()),
        "socket_connect_timeout": timeouts.redis_connect,
        "socket_timeout": timeouts.redis_silence,
    }


def tls_options(login: Login, kind: type[TlsConnection] = TlsConnection) -> dict[str, Any]:
    return {"connection_class": kind, "tls": login.tls} if login.tls else {}


def client_of(address: Address, login: Login, timeouts: Timeouts, **options: Any) -> Redis:
    """It connects at its first call."""
    place = address._asdict() | tls_options(login)
    if address.is_unix_socket:
        place = {"connection_class": UnixDomainSocketConnection, "path": address.host}
    options = connection_options(login, timeouts) | place | options
    return Redis.from_pool(ConnectionPool(**options))
