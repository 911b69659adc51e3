"""The HTTP side of the port: pages, the health check, and who may open a WebSocket."""

import json
import logging
import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from belote_hub.protocol.codecs import JSON, MSGPACK, JsonCodec, MsgpackCodec
from belote_hub.protocol.errors import Refusal
from belote_hub.server.hub.hub import Hub
from belote_hub.server.net import spare_token
from belote_hub.server.net.addresses import IpAddress, Proxies, limit_key, parse_ip
from belote_hub.server.net.framing import FramePacker
from belote_hub.server.net.origins import DEFAULT_PORTS, origin_of
from belote_hub.server.net.pages import Pages
from belote_hub.server.net.request_head import has_body
from belote_hub.server.net.responses import finished, header_items, private_response

log = logging.getLogger(__name__)

_MAX_WARNINGS = 100
_SAYS_HTTPS = re.compile(r'(^|proto="?)https\b', re.IGNORECASE)


class Admission(NamedTuple):
    """What is known of a client that may open a WebSocket."""

    packer: FramePacker
    address: str
    local: bool
    own_address: bool


def select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """The first of ours that the client offers. A client that offers none gets JSON."""
    return next((name for name in offered if name in (MSGPACK, JSON)), None)


def _is_proxied(request: Request) -> bool:
    return "X-Forwarded-For" in request.headers or "Forwarded" in request.headers


class Gate:
    def __init__(self, hub: Hub) -> None:
        config = hub.services.config
        self.proxies = Proxies(config.trusted_proxies)
        self._hub = hub
        self._pages = Pages(config.branding)
        self._packers = {JSON: FramePacker(JsonCodec()), MSGPACK: FramePacker(MsgpackCodec())}
        self._any_origin = "*" in config.allow_origins
        self._origins = set(map(origin_of, [config.public_url or "", *config.allow_origins])) - {""}
        self._warned: set[str] = set()

    def answer(
        self, protocol: ServerProtocol, request: Request, peer: IpAddress | None
    ) -> tuple[Response, Admission | None]:
        """The response to an HTTP request, with an admission if it opens a WebSocket."""
        path, _, query = request.path.partition("?")
        if path == "/ws":
            response, admission = self._upgrade(protocol, request, peer)
            return (response if admission else finished(request, response)), admission
        if path == "/healthz":
            response = self._health()
        elif path == "/why":
            origins = parse_qs(query).get("origin", [])
            response = private_response(HTTPStatus.OK, self._obstacle(request, origins, peer))
        elif path == "/seen":
            response = self._seen(request, parse_qs(query).get("origin", []), peer)
        elif path == "/spare":
            cookie = f"belote-{self._hub.services.store_secret.keyed_hash('cookie')}"
            response = spare_token.answer(request, cookie, secure=self._is_https(request))
        else:
            return self._pages.respond(request), None
        return finished(request, response), None

    def _health(self) -> Response:
        if self._hub.healthy:
            return private_response(HTTPStatus.OK, "ok\n")
        text = "stopping\n" if self._hub.services.stopping else "the store is unavailable\n"
        return private_response(HTTPStatus.SERVICE_UNAVAILABLE, text)

    def _obstacle(self, request: Request, origins: list[str], peer: IpAddress | None) -> str:
        """Why this client's WebSocket would be refused, which a browser cannot see; or nothing."""
        limits = self._hub.services.limits
        address = limit_key(self.proxies.client(peer, request.headers.get_all("X-Forwarded-For")))
        if not self._origin_is_allowed(request, origins):
            return "origin"
        if limits.connections.is_full(address) or limits.ceiling.is_full(address):
            return "connections"
        return "handshakes" if limits.handshakes.is_spent(address) else ""

    def _seen(self, request: Request, origins: list[str], peer: IpAddress | None) -> Response:
        """How the hub sees this one request, so that an operator can check their proxy."""
        client = self.proxies.client(peer, request.headers.get_all("X-Forwarded-For"))
        if not _is_proxied(request):
            forwarded = "none"
        elif not self.proxies.trusts(peer):
            forwarded = "ignored"
        else:
            last_hop = "".join(header_items(request, "X-Forwarded-For")[-1:])
            forwarded = "believed" if parse_ip(last_hop) else "unreadable"
        # The addresses inside a deployment are no stranger's business.
        told = client is not None and forwarded != "ignored" and not self.proxies.trusts(client)
        seen = {
            "address": limit_key(client) if told else None,
            "own_address": self._is_own(client),
            "forwarded": forwarded,
            "https": self._is_https(request),
            "host": next(iter(request.headers.get_all("Host")), None),
            "origin_allowed": self._origin_is_allowed(request, origins),
            "public_url": self._hub.services.config.public_url,
        }
        response = private_response(HTTPStatus.OK, json.dumps(seen))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    def _is_own(self, client: IpAddress | None) -> bool:
        return client is None or client.is_loopback or self.proxies.trusts(client)

    def _is_https(self, request: Request) -> bool:
        """No proxy need be trusted for this: a client that lies only loses its own cookie."""
        said = header_items(request, "X-Forwarded-Proto")[:1] + header_items(request, "Forwarded")
        hosts = {origin_of(f"https://{host}") for host in request.headers.get_all("Host")}
        public = origin_of(self._hub.services.config.public_url or "")
        return any(map(_SAYS_HTTPS.search, said)) or public in hosts - {""}

    def _upgrade(
        self, protocol: ServerProtocol, request: Request, peer: IpAddress | None
    ) -> tuple[Response, Admission | None]:
        limits = self._hub.services.limits

        def refuse(status: HTTPStatus, reason: str, text: str) -> tuple[Response, None]:
            self._hub.services.metrics.dropped.labels(reason).inc()
            return protocol.reject(status, text + "\n"), None

        if self._hub.services.stopping:
            return refuse(HTTPStatus.SERVICE_UNAVAILABLE, "stopping", "This hub is stopping.")
        if not self._origin_is_allowed(request, origins := request.headers.get_all("Origin")):
            self._warn(
                f"Refused a browser from the origin {origins[0][:100]!r}: "
                "if that page is yours, set --public-url or --allow-origin"
            )
            return refuse(HTTPStatus.FORBIDDEN, "origin", "This page's origin is not allowed.")
        response = protocol.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return response, None
        if has_body(request):
            return refuse(HTTPStatus.BAD_REQUEST, "handshake", "A handshake has no body.")
        forwarded = request.headers.get_all("X-Forwarded-For")
        proxied = _is_proxied(request)
        if proxied and not self.proxies.trusts(peer):
            self._warn(
                f"Ignoring forwarded addresses from {peer}: "
                f"if that is your proxy, set --trusted-proxy {peer}"
            )
        client = self.proxies.client(peer, forwarded)
        address = limit_key(client)
        # This comes first, or a crowd at the door would use up the address's new connections.
        if not self._hub.services.crowds.has_room(address):
            text = "Too many connections from this address."
            return refuse(HTTPStatus.TOO_MANY_REQUESTS, "address", text)
        try:
            limits.handshakes.spend(address)
        except Refusal as refusal:
            return refuse(HTTPStatus.TOO_MANY_REQUESTS, "address", refusal.message)
        local = peer is not None and peer.is_loopback and not proxied
        packer = self._packers[protocol.subprotocol or JSON]
        return response, Admission(packer, address, local, self._is_own(client))

    def _origin_is_allowed(self, request: Request, stated: list[str]) -> bool:
        hosts = request.headers.get_all("Host")
        if not stated or self._any_origin:
            return True
        origin = origin_of(stated[0])
        own = {origin_of(f"{scheme}://{host}") for host in hosts for scheme in DEFAULT_PORTS}
        return len(stated) == 1 and origin in (own | self._origins) - {""}

    def _warn(self, message: str) -> None:
        """Logs each warning once, and only so many, or a stranger could fill the disk."""
        if message not in self._warned and len(self._warned) < _MAX_WARNINGS:
            self._warned.add(message)
            log.warning("%s", message)
