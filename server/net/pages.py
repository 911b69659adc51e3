"""The browser table's files and the protocol's schema, answered from memory.

A request's path is only ever a key into a dictionary made at start-up, so none can reach the disk.

Every file costs a connection, so the page names its files under `v/VERSION/`, where a browser may
keep them for ever. A second visit then asks for the page alone, and never mixes two versions.
"""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from belote_hub.server.net.responses import finished, header_items, private_response, text_response

# Not `mimetypes`: it reads the machine's registry, and some call a script text/plain.
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/schema+json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; connect-src 'self'"
)
_PLAIN_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}(:[0-9]{1,5})?")
_VERSIONED = re.compile(r"/v/([0-9a-f]+)(/.*)")
_REFERENCE = re.compile(r'\b(href|src)="')
_LAZY_IMPORT = re.compile(r'\bimport\("\.(/[^"]+)"\)')
_IMPORT = re.compile(r'^(?:import .*|\}) from "(\.[^"]+)";$', re.MULTILINE)
_ESCAPED_LINK = re.compile(r"/(#(?:room|watch|review|transfer)=[\w&=-]{1,200})[^/]*", re.A | re.I)
"""A link whose `#` a mailer has escaped, so that the browser sent the rest as a path."""
_ZERO_WEIGHT = re.compile(r"q=0(\.0*)?")


@dataclass(frozen=True, slots=True)
class _File:
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


class Pages:
    def __init__(self) -> None:
        sources = dict(_read(files("belote_hub.server") / "web", "/"))
        self._version = _digest(repr(sorted(sources.items())).encode())
        sources["/index.html"] = _index_page(sources, self._version)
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
        path = request.path.partition("?")[0]
        if link := _ESCAPED_LINK.fullmatch(unquote(unquote(unquote(request.path)))):
            redirect = private_response(HTTPStatus.SEE_OTHER, "")
            redirect.headers["Location"] = f"./{link[1]}"
            return redirect
        version = None
        if versioned := _VERSIONED.fullmatch(path):
            version, path = versioned.groups()
        file = self._files.get("/index.html" if path == "/" else path)
        # A tab from before an upgrade cannot run today's screens. On a 404 it offers to reload.
        outdated_tab = version not in (None, self._version) and path in self._lazy_screens
        if file is None or outdated_tab:
            return _refusal(HTTPStatus.NOT_FOUND)

        headers = Headers()
        # The tag is a weak one, because the plain and the gzipped body share it.
        headers["ETag"] = f"W/{file.etag}"
        # During an upgrade a page may come from one hub and its files from another. Those still get
        # an answer, but the browser must not cache it.
        current = version == self._version
        headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-cache"
        headers["Vary"] = "Accept-Encoding"
        if path.endswith(("/", ".html", ".svg")):
            headers["Content-Security-Policy"] = _security_policy(request)
            headers["Referrer-Policy"] = "no-referrer"
        known = {tag.removeprefix("W/") for tag in header_items(request, "If-None-Match")}
        if file.etag in known or "*" in known:
            return _response(HTTPStatus.NOT_MODIFIED, headers, b"")

        body = file.plain
        if len(file.gzipped) < len(body) and _takes_gzip(request):
            body = file.gzipped
            headers["Content-Encoding"] = "gzip"
        headers["Content-Type"] = file.content_type
        headers["Content-Length"] = str(len(body))
        return _response(HTTPStatus.OK, headers, body)


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield prefix + entry.name, entry.read_bytes()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _file(path: str, plain: bytes) -> _File:
    content_type = _TYPES[path.rpartition(".")[2]]
    return _File(content_type, plain, gzip.compress(plain, mtime=0), f'"{_digest(plain)}"')


def _index_page(sources: dict[str, bytes], version: str) -> bytes:
    """The page, with the version in its links.

    It preloads every module, or a browser would find them one level of imports at a time.
    """
    modules = ["/main.js"]
    for module in modules:
        for name in _IMPORT.findall(sources[module].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if path in sources and path not in modules:
                modules.append(path)
    links = "".join(f'<link rel="modulepreload" href="{path[1:]}">' for path in modules[1:])
    page = sources["/index.html"].decode().replace("</head>", f"{links}</head>")
    return _REFERENCE.sub(rf'\1="v/{version}/', page).encode()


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


def _refusal(status: HTTPStatus) -> Response:
    return text_response(status, f"{status.phrase}\n")


def _response(status: HTTPStatus, headers: Headers, body: bytes) -> Response:
    return Response(status.value, status.phrase, headers, body)
