"""What a Redis URL says: where to connect, as whom, and with which TLS settings.

redis-py parses it, one host at a time: it knows no URL for sentinels or for several nodes.
"""

import re
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from redis.asyncio.connection import parse_url

from belote_hub.server.store.interface import CannotOpen

_TLS_SCHEMES = ("rediss", "valkeys")
_TLS_OPTIONS = (
    "ssl_ca_certs",
    "ssl_certfile",
    "ssl_keyfile",
    "ssl_check_hostname",
    "ssl_cert_reqs",
)
_LOGIN_OPTIONS = ("username", "password", "sentinel_username", "sentinel_password")
_OPTIONS = ("db", "replicas", *_LOGIN_OPTIONS, *_TLS_OPTIONS)


class Address(NamedTuple):
    host: str
    port: int
    """0 if `host` is the path of a Unix socket."""

    @property
    def is_unix_socket(self) -> bool:
        return self.host.startswith("/") and not self.port

    def __str__(self) -> str:
        if self.is_unix_socket:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Login:
    username: str = ""
    password: str = field(default="", repr=False)
    db: int = 0
    tls: ssl.SSLContext | None = None

    @property
    def trusts_any_certificate(self) -> bool:
        return self.tls is not None and self.tls.verify_mode == ssl.CERT_NONE


@dataclass(frozen=True, slots=True)
class RedisUrl:
    seeds: tuple[Address, ...]
    """The server, some of a cluster's nodes, or the sentinels."""
    login: Login
    cluster: bool
    """The URL insists on a cluster. One is recognised without that."""
    service: str
    """The name under which the sentinels watch the primary; empty without Sentinel."""
    sentinel_login: Login
    replicas: int
    """How many replicas must have a write before it is answered."""


def parse(url: str) -> RedisUrl:
    """No error quotes the URL: in a malformed one, any part could be the password."""
    scheme, _, rest = url.partition("://")
    base, _, kind = scheme.lower().partition("+")
    rest, _, query = rest.partition("?")
    place, _, path = rest.partition("/")
    if (place and "@" in path) or "@" in query.partition("=")[0]:
        raise CannotOpen("in a password, write / as %2F and ? as %3F")
    login, _, hosts = place.rpartition("@")
    service, db = "", path.strip("/")
    if unix := "unix" in (base, kind):
        if hosts or not path:
            raise CannotOpen("name the socket by its whole path, as in unix:///run/redis.sock?db=0")
        db = ""
    elif kind == "sentinel":
        service, _, db = db.partition("/")
        if not service:
            raise CannotOpen("name the primary, as in redis+sentinel://HOST:26379/mymaster")
    options = _options(login, f"db={db or 0}", query)
    if base not in _TLS_SCHEMES and options.keys() & _TLS_OPTIONS:
        raise CannotOpen("TLS options need a URL that begins with rediss or valkeys")
    tls = _tls(options) if base in _TLS_SCHEMES else None
    seeds = (_address(host, 26379 if service else 6379) for host in hosts.split(","))
    return RedisUrl(
        seeds=(Address(f"/{unquote(path)}", 0),) if unix else tuple(seeds),
        login=Login(options.get("username", ""), options.get("password", ""), options["db"], tls),
        cluster=kind == "cluster",
        service=unquote(service),
        sentinel_login=Login(
            options.get("sentinel_username", ""), options.get("sentinel_password", ""), 0, tls
        ),
        replicas=_replicas(options.get("replicas", "0")),
    )


def _replicas(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", text.strip()):
        raise CannotOpen("replicas must be a number from 0 to 99, as in ?replicas=1")
    return int(text)


def _options(login: str, db: str, query: str) -> dict[str, Any]:
    # redis-py drops an empty option, and an empty `ssl_ca_certs` must not mean the system's.
    options: dict[str, Any] = {pair.partition("=")[0]: "" for pair in query.split("&") if pair}
    options |= parse_url(f"redis://{quote(login, safe='%:')}@")
    try:
        for pairs in (db, query):
            # Quoted, so that a + or a # in a password is itself.
            options |= parse_url(f"redis://?{quote(pairs, safe='%&=')}")
    except ValueError:
        options["db"] = -1
    if options["db"] < 0:
        raise CannotOpen("the database must be a number, as in redis://HOST:6379/0")
    if options.keys() - _OPTIONS:
        raise CannotOpen(f"unknown option; the options are {', '.join(_OPTIONS)}")
    return options


def _address(text: str, default_port: int) -> Address:
    with suppress(ValueError):
        found = parse_url(f"redis://{quote(text.strip(), safe='%:[]')}")
        if port := found.get("port", default_port):
            return Address(found.get("host", "localhost"), port)
    raise CannotOpen("expected HOST or HOST:PORT, with a port from 1 to 65535")


def _tls(options: dict[str, Any]) -> ssl.SSLContext:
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
    # From Python 3.13 the default refuses an authority with no key-usage extension. That is what
    # `openssl req -x509` makes, and `redis-cli` accepts it.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    required = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    # A server always shows a certificate, so to a client `optional` is the same as `required`.
    if required not in ("required", "optional", "none"):
        raise CannotOpen("ssl_cert_reqs must be required or none")
    context.check_hostname = required != "none" and options.get("ssl_check_hostname") is not False
    if required == "none":
        context.verify_mode = ssl.CERT_NONE
    return context
