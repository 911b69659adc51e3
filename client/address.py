"""A hub's address, as people type or paste it."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from belote_hub.protocol.codes import parse_code

DEFAULT_PORT = 8765
_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_HOST = re.compile(r"[\w.:%-]+")
_HOME_SUFFIXES = (".local", ".lan", ".localhost", ".internal", ".home.arpa")


class HubAddress(NamedTuple):
    url: str
    """The WebSocket's URL."""
    site: str
    """The browser table's URL, ending in a slash. It is the same however the hub was spelled."""
    room: str | None
    """The room's code, if the address was an invite link."""
    loopback: bool


def parse_address(text: str) -> HubAddress:
    """Read a hub's address or an invite link. Raises `ValueError`.

    Without a scheme or a port, a domain name means HTTPS, and a machine at home (an IP address,
    `localhost`, `den.local`) means the port on which `belote serve` listens.
    """
    wanted = f"{text[:80]!r} is not a hub's address: write host:port, a URL or an invite link"
    plain = text.strip().strip("<>\"'")
    if ":" in plain and _is_ip(plain):
        plain = f"[{plain}]"
    try:
        parts = urlsplit(plain if "://" in plain else f"//{plain}")
        host, port = parts.hostname, parts.port
        (host or "").encode("idna")
    except ValueError:
        raise ValueError(wanted) from None
    if not host or not _HOST.fullmatch(host) or parts.scheme not in ("", *_SECURE):
        raise ValueError(wanted)
    if parts.username is not None:
        raise ValueError("a hub's address cannot hold a user name or a password")
    if parts.scheme:
        secure = _SECURE[parts.scheme]
    elif port is None and (_is_ip(host) or "." not in host or host.endswith(_HOME_SUFFIXES)):
        secure, port = False, DEFAULT_PORT
    else:
        secure = port in (None, 443)
    netloc = f"[{host}]" if ":" in host else host
    if port not in (None, 443 if secure else 80):
        netloc += f":{port}"
    base = netloc + re.sub(r"/(ws|index\.html)$", "", parts.path.rstrip("/"))
    extras = f"{parts.fragment}&{parts.query}"
    s = "s" if secure else ""
    return HubAddress(
        url=f"ws{s}://{base}/ws",
        site=f"http{s}://{base}/",
        room=parse_code(extras) if "room=" in extras.lower() else None,
        loopback=host == "localhost" or (_is_ip(host) and ip_address(host).is_loopback),
    )


def _is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
