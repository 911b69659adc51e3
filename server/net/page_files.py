"""The browser table's files as they are served: those of `server/web`, and a few made from them.

Every file costs a connection. So the stylesheets that the page names are joined into one, and so
are the strings that each language needs from the start. Comments would be a fifth of the weight,
and are left out.
"""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from belote_hub.server.hub.branding import Branding
from belote_hub.server.net.page_branding import branded

# Not `mimetypes`: it reads the machine's registry, and some call a script text/plain.
TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "jpg": "image/jpeg",
    "js": "text/javascript; charset=utf-8",
    "json": "application/schema+json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
    "webp": "image/webp",
}
_REFERENCE = re.compile(r'\b(href|src)="(?=\w)')
"""An address that begins with `./` gets no version, because an installed app keeps it for ever."""
_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="([^"]+)">\n')
_IMPORT = re.compile(r'^(?:import .*|\}) from "(\.[^"]+)";$', re.MULTILINE)
_LINES_OF_COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
_STRING_PARTS = re.compile(r"\bconst PARTS = \[(.*?)\]", re.DOTALL)


class PageFiles(NamedTuple):
    version: str
    contents: dict[str, bytes]
    """By path, with a leading slash."""


def page_files(branding: Branding) -> PageFiles:
    sources = dict(_read(files("belote_hub.server") / "web", "/"))
    code = [path for path in sources if path.endswith((".js", ".css"))]
    sources |= {path: without_comments(sources[path]) for path in code}
    sources |= _joined_strings(sources)
    sources["/css/first.css"] = b"".join(
        sources[f"/{path}"] for path in _STYLESHEET.findall(sources["/index.html"].decode())
    )
    # This changes the version too, so that offline copies and open tabs follow the operator.
    sources |= branded(sources, branding)
    # The first release answers for any hexadecimal version with its own files. A letter stops that.
    version = "w" + digest(repr(sorted(sources.items())).encode())
    sources["/index.html"] = _index_page(sources, version)
    return PageFiles(version, sources)


def without_comments(source: bytes) -> bytes:
    """A script or stylesheet with its lines of comment emptied, so that line numbers still hold.

    It parses nothing. So a file with a template that spans lines, whose text could look like a
    comment, is left as it is.
    """
    bare = _LINES_OF_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)
    return source if any(line.count(b"`") % 2 for line in bare.splitlines()) else bare


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in TYPES:
            yield prefix + entry.name, entry.read_bytes()


def _joined_strings(sources: dict[str, bytes]) -> dict[str, bytes]:
    """For each language, one module with the strings of the `PARTS` that `core/i18n.js` lists."""
    [listed] = _STRING_PARTS.findall(sources["/core/i18n.js"].decode())
    parts = re.findall(r"\w+", listed)

    def module(folder: str) -> bytes:
        bodies = (sources[f"{folder}/{part}.js"] for part in parts)
        tables = (b"...(() => {\n%s})()," % b.replace(b"export default", b"return") for b in bodies)
        return b"export default {%s};\n" % b"".join(tables)

    folders = {posixpath.dirname(path) for path in sources if path.startswith("/strings/")}
    return {f"{folder}/first.js": module(folder) for folder in folders}


def _index_page(sources: dict[str, bytes], version: str) -> bytes:
    """The page, with one stylesheet for its plain ones, and the version in its links.

    It preloads every module, or a browser would find them one level of imports at a time.
    """
    modules = ["/main.js"]
    for module in modules:
        for name in _IMPORT.findall(sources[module].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if path in sources and path not in modules:
                modules.append(path)
    links = "".join(f'<link rel="modulepreload" href="{path[1:]}">' for path in modules[1:])
    before, *after = _STYLESHEET.split(sources["/index.html"].decode())[::2]
    page = f'{before}    <link rel="stylesheet" href="css/first.css">\n{"".join(after)}'
    page = page.replace("</head>", f"{links}</head>")
    return _REFERENCE.sub(rf'\1="v/{version}/', page).encode()
