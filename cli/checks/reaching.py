"""Whether players can reach the hub: its port, its public address, its proxy and its origin."""

import ssl
from collections.abc import Iterator
from functools import partial
from http import HTTPStatus
from ipaddress import ip_network
from urllib.parse import urlencode, urljoin, urlsplit

from belote_hub.cli.checks import visits
from belote_hub.cli.checks.visits import Answer, Seen
from belote_hub.server.hub.config import Config
from belote_hub.server.net.addresses import Proxies, authority, is_loopback, parse_ip
from belote_hub.server.net.origins import origin_of
from belote_hub.server.store.findings import Finding, Verdict

_FORGED = "192.0.2.1"
"""An address kept for documentation. It is only named in a header."""
_SET_FORWARDED = (
    "Have the proxy set X-Forwarded-For (nginx: proxy_set_header X-Forwarded-For $remote_addr;)."
)

_hub = partial(Finding, "hub")
_address = partial(Finding, "public address")
_headers = partial(Finding, "proxy headers")
_origin = partial(Finding, "origin")


def examine(config: Config) -> Iterator[Finding]:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)
    site = f"http://{authority(host, config.port)}/"
    yield (hub := _health(config, site))
    reached = hub.verdict is Verdict.OK
    headers = _headers(Verdict.SKIPPED, "No proxy is named.", "Behind one, set --public-url.")
    if config.trusted_proxies:
        headers = _headers(Verdict.SKIPPED, "The proxy's address is unknown.", "Set --public-url.")
    try:
        if config.public_url:
            site = config.public_url
            address, seen = _public_address(site, hub_is_up=reached)
            yield address
            reached = seen is not None
            headers = _headers(Verdict.SKIPPED, "No hub was reached at the public address.")
            if seen is not None:
                headers = _proxy_headers(config, site, seen)
        origin = _origins(config, site) if reached else _origin(Verdict.SKIPPED, "No hub to ask.")
    except OSError as error:
        found = f"{site} stopped answering ({_why(error)})."
        origin = _origin(Verdict.CHANGE, found, "See the proxy's log and the hub's.")
    yield _too_much_trust(config) or headers
    yield origin


def _why(error: OSError) -> str:
    return error.strerror or str(error)


def _health(config: Config, site: str) -> Finding:
    if not config.port:
        return _hub(Verdict.SKIPPED, "Its port is picked at each start.", "Give it in --port.")
    try:
        answer = visits.get(site, "healthz")
    except ConnectionRefusedError:
        return _hub(Verdict.ADVICE, f"None is running at {site}.", "Start it, and check again.")
    except OSError as error:
        return _hub(Verdict.CHANGE, f"{site}: {_why(error)}.", "Correct --host and --port.")
    if (answer.status, answer.body.strip()) == (HTTPStatus.OK, b"ok"):
        return _hub(Verdict.OK, f"It is running at {site}, and is healthy.")
    if answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
        said = answer.body[:80].decode(errors="replace").strip()
        return _hub(Verdict.CHANGE, f"{site} says: {said}.", "The hub's log says why.")
    return _hub(Verdict.CHANGE, f"Another program answers at {site}.", "Choose another --port.")


def _ask_what_is_seen(site: str, origin: str = "", forged: bool = False) -> Answer:
    query = urlencode({"origin": origin or origin_of(site)})
    return visits.get(site, f"seen?{query}", {"X-Forwarded-For": _FORGED} if forged else None)


def _public_address(site: str, hub_is_up: bool) -> tuple[Finding, Seen | None]:
    try:
        answer = _ask_what_is_seen(site)
    except OSError as error:
        return _unreachable(site, error, hub_is_up), None
    if (seen := Seen.read(answer)) is None:
        return _not_a_hub(site, answer, hub_is_up), None
    parts = urlsplit(site)
    if (seen.public_url or "").rstrip("/") != site.rstrip("/"):
        found = f"The hub at {site} runs with --public-url {seen.public_url or 'unset'}."
        return _address(Verdict.ADVICE, found, f"Restart it with --public-url {site}"), seen
    if parts.scheme != "https" and not is_loopback(parts.hostname or ""):
        found = f"{site} is not HTTPS, so anybody on the path can read cards and tokens."
        return _address(Verdict.ADVICE, found, "Put a proxy with TLS before the hub."), seen
    return _address(Verdict.OK, f"{site} leads to a hub."), seen


def _unreachable(site: str, error: OSError, hub_is_up: bool) -> Finding:
    if isinstance(error, ssl.SSLCertVerificationError):
        found = f"The certificate of {site} is not trusted ({error.verify_message})."
        return _address(Verdict.CHANGE, found, "Give the proxy a valid one for that name.")
    # A hub that is sent a TLS handshake waits for the rest of an HTTP request.
    if isinstance(error, ssl.SSLError) or "handshake" in str(error):
        fix = "The hub does not speak TLS: put a proxy with a certificate for that name before it."
        return _address(Verdict.CHANGE, f"TLS fails at {site}.", fix)
    if isinstance(error, ConnectionError) and hub_is_up:
        fix = "Start the proxy, or correct --public-url."
        return _address(Verdict.CHANGE, f"Nothing answers at {site} ({_why(error)}).", fix)
    # A container, or a machine behind a home router, often cannot reach its own public name.
    found = f"{site} cannot be reached from here ({_why(error)})."
    return _address(Verdict.SKIPPED, found, "Check its name and firewall, or ask from elsewhere.")


def _not_a_hub(site: str, answer: Answer, hub_is_up: bool) -> Finding:
    found = f"{site} answers HTTP {answer.status}, and not as this release's hub does."
    if answer.location:
        found = f"{site} redirects to {urljoin(site, answer.location.partition('seen?')[0][:200])}"
        return _address(Verdict.CHANGE, f"{found}.", "Give the final address in --public-url.")
    if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return _address(Verdict.SKIPPED, f"{site} lets no stranger in (HTTP {answer.status}).")
    if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        found = f"The proxy at {site} finds no hub (HTTP {answer.status})."
        if not hub_is_up:
            return _address(Verdict.CHANGE, found, "Start the hub.")
        return _address(Verdict.CHANGE, found, "Point it at the hub's --host and --port.")
    fix = "Have the proxy pass everything under it to the hub, with that path stripped."
    return _address(Verdict.CHANGE, found, f"{fix} Restart a hub that is of an older release.")


def _too_much_trust(config: Config) -> Finding | None:
    for network in map(ip_network, config.trusted_proxies):
        if network.prefixlen == 0:
            found = f"--trusted-proxy {network} lets every player choose their own address."
            return _headers(Verdict.CHANGE, found, "Name only your proxy's address.")
    return None


def _has_a_proxy(config: Config, site: str) -> bool:
    """Without one of these signs, the public address may be the hub's own or a forwarded port."""
    parts = urlsplit(site)
    hidden = is_loopback(config.host) and (parts.port or 80) != config.port
    return bool(config.trusted_proxies or parts.scheme == "https" or parts.path[1:] or hidden)


def _proxy_headers(config: Config, site: str, seen: Seen) -> Finding:
    as_one = "so all players count as one address"
    if seen.forwarded == "ignored":
        proxy = "127.0.0.1" if config.host == "localhost" else config.host
        if not is_loopback(config.host):
            proxy = "and the proxy's address, which the hub's log names"
        found = f"The hub does not trust the proxy, {as_one}."
        return _headers(Verdict.CHANGE, found, f"Restart it with --trusted-proxy {proxy}")
    if seen.forwarded == "none" and not _has_a_proxy(config, site):
        return _headers(Verdict.OK, "Players reach the hub with no proxy between.")
    if seen.forwarded != "believed":
        fix = _SET_FORWARDED + " Name it in --trusted-proxy." * (not config.trusted_proxies)
        return _headers(Verdict.CHANGE, f"The proxy names no visitor, {as_one}.", fix)
    if site.startswith("https:") and not seen.https:
        fix = "Have the proxy set X-Forwarded-Proto, or restart the hub with --public-url."
        return _headers(Verdict.CHANGE, "The hub is not told that visits are by HTTPS.", fix)
    answer = _ask_what_is_seen(site, forged=True)
    here = parse_ip(answer.own_address)
    # The hub tells no address to a visitor that it trusts, and rightly believes what that one says.
    if seen.address is not None:
        if (fooled := Seen.read(answer)) and fooled.address == _FORGED:
            return _headers(Verdict.CHANGE, "A player can forge their address.", _SET_FORWARDED)
    elif here and not (here.is_loopback or Proxies(config.trusted_proxies).trusts(here)):
        found = "The hub took this visit for the proxy's own, and may take everybody's so."
        fix = "Have whatever stands before the proxy keep visitors' addresses."
        return _headers(Verdict.ADVICE, found, fix)
    return _headers(Verdict.OK, "The proxy names each visitor, and the hub believes it.")


def _origins(config: Config, site: str) -> Finding:
    own = origin_of(site)
    for origin in (own, *(origin_of(each) for each in config.allow_origins if each != "*")):
        seen = Seen.read(_ask_what_is_seen(site, origin))
        if seen is not None and not seen.origin_allowed:
            flag = f"--public-url {site}" if origin == own else f"--allow-origin {origin}"
            found = f"The hub refuses pages of {origin}."
            return _origin(Verdict.CHANGE, found, f"Restart it with {flag}")
    status = visits.open_socket(site, own).status
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return _origin(Verdict.SKIPPED, "This address is at its limit.", "Check again later.")
    if status != HTTPStatus.SWITCHING_PROTOCOLS:
        fix = (
            "Have the proxy pass upgrades on (nginx: proxy_http_version 1.1; proxy_set_header"
            " Upgrade $http_upgrade; proxy_set_header Connection $http_connection;)."
        )
        return _origin(Verdict.CHANGE, f"A page of {own} gets no WebSocket (HTTP {status}).", fix)
    if "*" in config.allow_origins:
        found = "Any site's pages may connect."
        return _origin(Verdict.ADVICE, found, "Unless you mean that, list them in --allow-origin.")
    return _origin(Verdict.OK, f"A page of {own} can open its WebSocket.")
