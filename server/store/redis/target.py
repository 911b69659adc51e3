"""What a Redis URL says: where to connect, as whom, and with which TLS settings."""

import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from belote_hub.server.store.interface import CannotOpen

# The names that redis-py gives them, so that a URL which works there works here.
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_check_hostname")
_OPTIONS = ("db", "username", "password", "sentinel_username", "sentinel_password", *_TLS_OPTIONS)
_HOST = re.compile(r"(?:\[([0-9A-Za-z:.%]+)\]|([\w.-]*))(?::([0-9]{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Login:
    username: str = ""
    password: str = field(default="", repr=False)
    db: int = 0
    tls: ssl.SSLContext | None = None


@dataclass(frozen=True, slots=True)
class Target:
    seeds: tuple[Address, ...]
    """The server, some of a cluster's nodes, or the sentinels."""
    login: Login
    cluster: bool
    """The URL insists on a cluster. One is recognised without that."""
    service: str
    """The name under which the sentinels watch the primary; empty without Sentinel."""
    sentinel_login: Login


def parse(url: str) -> Target:
    """No error quotes the URL: in a malformed one, any part could be the password."""
    scheme, _, rest = url.partition("://")
    base, _, kind = scheme.lower().partition("+")
    rest, _, query = rest.partition("?")
    place, _, path = rest.partition("/")
    if "@" in path or "@" in query.partition("=")[0]:
        raise CannotOpen("in a password, write / as %2F and ? as %3F")
    login, _, hosts = place.rpartition("@")
    username, _, password = login.partition(":")
    options = _options(query)
    service, db = "", path.strip("/")
    if kind == "sentinel":
        service, _, db = db.partition("/")
        if not service:
            raise CannotOpen("name the primary, as in redis+sentinel://HOST:26379/mymaster")
    db = options.get("db", db) or "0"
    if not re.fullmatch("[0-9]{1,9}", db):
        raise CannotOpen("the database must be a number, as in redis://HOST:6379/0")
    if base != "rediss" and options.keys() & _TLS_OPTIONS:
        raise CannotOpen("TLS options need a URL that begins with rediss")
    tls = _tls(options) if base == "rediss" else None
    return Target(
        seeds=tuple(_address(host, 26379 if service else 6379) for host in hosts.split(",")),
        login=Login(
            options.get("username", unquote(username)),
            options.get("password", unquote(password)),
            int(db),
            tls,
        ),
        cluster=kind == "cluster",
        service=unquote(service),
        sentinel_login=Login(
            options.get("sentinel_username", ""), options.get("sentinel_password", ""), 0, tls
        ),
    )


def _options(query: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    options = {name: unquote(value) for name, _, value in pairs}
    if options.keys() - _OPTIONS:
        raise CannotOpen(f"unknown option; the options are {', '.join(_OPTIONS)}")
    return options


def _address(text: str, default_port: int) -> Address:
    found = _HOST.fullmatch(text.strip())
    if not found or not 0 < int(found[3] or default_port) < 65536:
        raise CannotOpen("expected HOST or HOST:PORT, with a port from 1 to 65535")
    return Address(found[1] or found[2] or "localhost", int(found[3] or default_port))


def _tls(options: dict[str, str]) -> ssl.SSLContext:
    def path(option: str) -> str | None:
        return str(Path(options[option]).expanduser()) if option in options else None

    reading = "ssl_ca_certs"
    try:
        context = ssl.create_default_context(cafile=path("ssl_ca_certs"))
        reading = "ssl_certfile and ssl_keyfile"
        if certificate := path("ssl_certfile"):
            context.load_cert_chain(certificate, path("ssl_keyfile"))
    except OSError as error:
        raise CannotOpen(f"cannot read {reading}: {error.strerror}") from None
    context.check_hostname = options.get("ssl_check_hostname", "").lower() not in (
        "false",
        "no",
        "0",
    )
    return context
