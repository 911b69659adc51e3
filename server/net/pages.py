"""The browser table's files and the protocol's schema, answered from memory.

A request's path is only ever a key into a dictionary made at start-up, so none can reach the disk.

The page names its files under `v/VERSION/`, where a browser may keep them for ever, so a second
visit asks for the page alone. A hub gives no file under another version's name, so no load mixes
two. The exception is the first release, whose hubs promised to answer for each other.
"""

import gzip
import re
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from belote_hub.server.hub.branding import Branding
from belote_hub.server.net.page_branding import LOGO_PATH
from belote_hub.server.net.page_files import TYPES, digest, page_files
from belote_hub.server.net.responses import finished, header_items, private_response

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; connect-src 'self'"
)
_LOGO_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
)
"""An SVG may hold scripts. Opened by itself, the operator's runs none and is of no origin."""
_PLAIN_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}(:[0-9]{1,5})?")
_VERSIONED = re.compile(r"/v/([0-9a-z]+)((?:/[\w-][\w.-]*)+)", re.ASCII)
_FIRST_RELEASE = re.compile(r"[0-9a-f]+")
"""Its versions. Later ones begin with `w`."""
_LAZY_IMPORT = re.compile(r'\bimport\("\.(/[^"]+)"\)')
_TRIES = 12
"""How often a request for another version is sent round again, to reach a hub that has it."""
_NEXT_TRY = {"": "try=1"} | {f"try={tried}": f"try={tried + 1}" for tried in range(1, _TRIES)}
_ESCAPED_LINK = re.compile(
    r"/(#(?:room|watch|review|transfer|contest|desk|projector)=[\w&=-]{1,200})[^/]*", re.A | re.I
)
"""A link whose `#` a mailer has escaped, so that the browser sent the rest as a path."""
_ZERO_WEIGHT = re.compile(r"q=0(\.0*)?")


@dataclass(frozen=True)
class _File:
    content_type: str
    plain: bytes
    etag: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.plain, mtime=0)


class Pages:
    def __init__(self, branding: Branding | None = None) -> None:
        self._version, sources = page_files(branding or Branding())
        sources["/schema.json"] = (files("belote_hub.protocol") / "schema.json").read_bytes()
        self._lazy_screens = set(_LAZY_IMPORT.findall(sources["/main.js"].decode()))
        self._files = {path: _file(path, plain) for path, plain in sources.items()}

    def respond(self, request: Request) -> Response:
        return finished(request, self._answer(request))

    def _answer(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            refusal = _refusal(HTTPStatus.METHOD_NOT_ALLOWED)
            refusal.headers["Allow"] = "GET, HEAD"
            return refusal
        path, _, query = request.path.partition("?")
        if link := _ESCAPED_LINK.fullmatch(unquote(unquote(unquote(request.path)))):
            return _redirect(HTTPStatus.SEE_OTHER, f"./{link[1]}")
        version = None
        if versioned := _VERSIONED.fullmatch(path):
            version, path = versioned.groups()
        if version and _FIRST_RELEASE.fullmatch(version):
            # Such a tab cannot run today's screens. On a 404 it offers to reload.
            if path in self._lazy_screens:
                return _refusal(HTTPStatus.NOT_FOUND)
            version = None
        foreign = version not in (None, self._version)
        # During an upgrade a proxy has hubs of two versions, and its next choice may be the other.
        if foreign and query in _NEXT_TRY:
            return _redirect(HTTPStatus.TEMPORARY_REDIRECT, f"?{_NEXT_TRY[query]}")
        # So a page that asks this under its own version gets another only if no hub has its own.
        if path == "/version":
            return private_response(HTTPStatus.OK, self._version)
        file = self._files.get("/index.html" if path == "/" else path)
        if file is None or foreign:
            return _refusal(HTTPStatus.NOT_FOUND)

        headers = Headers()
        # The tag is a weak one, because the plain and the gzipped body share it.
        headers["ETag"] = f"W/{file.etag}"
        headers["Cache-Control"] = "max-age=31536000, immutable" if version else "no-cache"
        headers["Vary"] = "Accept-Encoding"
        if path.startswith(LOGO_PATH):
            headers["Content-Security-Policy"] = _LOGO_POLICY
        elif path.endswith(("/", ".html", ".svg")):
            headers["Content-Security-Policy"] = _security_policy(request)
            headers["Referrer-Policy"] = "no-referrer"
        known = {tag.removeprefix("W/") for tag in header_items(request, "If-None-Match")}
        if file.etag in known or "*" in known:
            return _response(HTTPStatus.NOT_MODIFIED, headers, b"")

        body = file.plain
        if _takes_gzip(request) and len(file.gzipped) < len(body):
            body = file.gzipped
            headers["Content-Encoding"] = "gzip"
        headers["Content-Type"] = file.content_type
        headers["Content-Length"] = str(len(body))
        return _response(HTTPStatus.OK, headers, body)


def _file(path: str, plain: bytes) -> _File:
    content_type = TYPES[path.rpartition(".")[2]]
    return _File(content_type, plain, f'"{digest(plain)}"')


def _security_policy(request: Request) -> str:
    # Older Safari does not count a WebSocket to the page's own host as 'self'. The Host header is
    # the client's text, so it is named only when it can be nothing but a host.
    hosts = request.headers.get_all("Host")
    if len(hosts) == 1 and _PLAIN_HOST.fullmatch(hosts[0]):
        return f"{_POLICY} ws://{hosts[0]} wss://{hosts[0]}"
    return _POLICY


def _takes_gzip(request: Request) -> bool:
    for item in header_items(request, "Accept-Encoding"):
        coding, _, weight = item.lower().replace(" ", "").partition(";")
        if coding == "gzip":
            return not _ZERO_WEIGHT.fullmatch(weight)
    return False


def _redirect(status: HTTPStatus, location: str) -> Response:
    redirect = private_response(status, "")
    redirect.headers["Location"] = location
    return redirect


def _refusal(status: HTTPStatus) -> Response:
    return private_response(status, f"{status.phrase}\n")


def _response(status: HTTPStatus, headers: Headers, body: bytes) -> Response:
    return Response(status.value, status.phrase, headers, body)
