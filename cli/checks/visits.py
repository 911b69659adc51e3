"""Requests to a hub, as a browser would make them. No redirect is followed, and no proxy used."""

import base64
import http.client
import secrets
from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import msgspec

PATIENCE = 5.0
_LONGEST_BODY = 4096


class Answer(NamedTuple):
    status: int
    body: bytes
    location: str
    own_address: str
    """This end of the connection."""


class Seen(msgspec.Struct):
    """What a hub says that it sees of a visitor."""

    address: str | None
    forwarded: str
    https: bool
    origin_allowed: bool
    public_url: str | None

    @classmethod
    def read(cls, answer: Answer) -> "Seen | None":
        try:
            return msgspec.json.decode(answer.body, type=cls) if answer.status == 200 else None
        except (msgspec.DecodeError, UnicodeError):
            return None


def get(site: str, path: str, headers: Mapping[str, str] | None = None) -> Answer:
    """Raises `OSError` if there is no answer in HTTP."""
    parts = urlsplit(site)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    target = f"{quote(parts.path.rstrip('/'), safe='/%')}/{path}"
    try:
        with closing(kind(parts.netloc, timeout=PATIENCE)) as connection:
            connection.request("GET", target, headers={"User-Agent": "belote", **(headers or {})})
            own_address = connection.sock.getsockname()[0]
            with connection.getresponse() as response:
                body, location = response.read(_LONGEST_BODY), response.getheader("Location", "")
                return Answer(response.status, body, location, own_address)
    except OSError:
        raise
    except (http.client.HTTPException, UnicodeError):
        raise OSError("it does not speak HTTP") from None


def open_socket(site: str, origin: str) -> Answer:
    """Open a WebSocket and drop it. With no `hello`, the hub makes no guest."""
    headers = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
        "Origin": origin,
    }
    return get(site, "ws", headers)
