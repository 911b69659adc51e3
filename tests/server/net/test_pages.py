import gzip
import json
import re
import struct
from importlib.resources import files
from urllib.parse import urljoin

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from belote_hub.server.net.page_files import without_comments
from belote_hub.server.net.pages import Pages

WEB = files("belote_hub.server") / "web"


def served(file):
    return without_comments((WEB / file).read_bytes())


@pytest.fixture(scope="module")
def get():
    pages = Pages()

    def ask(path, method="GET", **headers):
        named = Headers({name.replace("_", "-"): value for name, value in headers.items()})
        return pages.respond(Request(path, named, method))

    return ask


@pytest.mark.parametrize(
    ("path", "file", "content_type"),
    [
        ("/main.js?from=chat", "main.js", "text/javascript; charset=utf-8"),
        ("/main.js", "main.js", "text/javascript; charset=utf-8"),
        ("/css/base.css", "css/base.css", "text/css; charset=utf-8"),
        ("/icon.svg", "icon.svg", "image/svg+xml"),
    ],
)
def test_a_file_comes_whole_with_its_type(get, path, file, content_type):
    response = get(path)
    assert (response.status_code, response.body) == (200, served(file))
    assert response.headers["Content-Type"] == content_type
    assert response.headers["Content-Length"] == str(len(response.body))
    assert response.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    ("source", "bare"),
    [
        (b"// a `\n  /** b */\nc;\n/**\n * d * e\n */\nf;\n", b"\n\nc;\n\n\n\nf;\n"),
        (b'/** a */ b(/** c */ d);\ne("http://f");\n/* g */ h; /* i */\n', None),
        (b"a = `\n// b\n`;\n", None),
    ],
)
def test_only_whole_lines_of_comment_are_left_out(source, bare):
    assert without_comments(source) == (bare or source)


def test_the_protocols_schema_is_served(get):
    response = get("/schema.json")
    assert response.body == (files("belote_hub.protocol") / "schema.json").read_bytes()
    assert response.headers["Content-Type"] == "application/schema+json"
    assert response.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [("gzip, br", True), ("br, GZip;q=0.5", True), ("gzip; q=0", False), ("br", False)],
)
def test_gzip_goes_only_to_those_who_take_it(get, accepted, packed):
    response = get("/css/base.css", Accept_Encoding=accepted)
    assert response.headers.get("Content-Encoding") == ("gzip" if packed else None)
    assert response.headers["Vary"] == "Accept-Encoding"
    body = gzip.decompress(response.body) if packed else response.body
    assert body == served("css/base.css")


def test_the_page_is_always_checked_and_the_files_it_names_are_kept(get):
    page = get("/")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["Cache-Control"] == "no-cache"
    named = re.findall(r'(?:href|src)="(?!\./)([^"]+)"', page.body.decode())
    assert {"main.js", "first.css", "pen.js"} <= {path.rpartition("/")[2] for path in named}
    assert not any("strings/" in path for path in named)
    assert all("immutable" in get(f"/{path}").headers["Cache-Control"] for path in named)


def test_the_one_stylesheet_holds_those_of_the_page_in_their_order(get):
    named = re.findall(r'"stylesheet" href="([^"]+)">', (WEB / "index.html").read_text())
    assert len(named) > 10
    assert get("/css/first.css").body == b"".join(map(served, named))
    assert len(re.findall(r'"stylesheet" href="[^"]+">', get("/").body.decode())) == 1


def test_a_file_of_the_first_release_is_answered_but_not_kept(get):
    response = get("/v/0123abc/main.js")
    assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("screen", ["daily", "boards", "profile", "transfer", "review"])
def test_a_tab_of_the_first_release_is_not_given_a_screen_that_it_cannot_run(get, screen):
    assert get(f"/v/0123abc/screens/{screen}.js").status_code == 404
    assert get(f"/screens/{screen}.js").status_code == 200


def followed(get, path):
    """The answer at the end of the redirects, of which a browser follows 20."""
    for redirects in range(20):
        response = get(path)
        assert response.headers["Cache-Control"] == "no-store"
        if response.status_code != 307:
            return response, redirects
        path = urljoin(path, response.headers["Location"])
    raise AssertionError("Too many redirects")


@pytest.mark.parametrize("file", ["main.js", "screens/daily.js", "css/review.css", "gone.js"])
def test_another_versions_file_is_sought_at_other_hubs_and_never_given(get, file):
    response, redirects = followed(get, f"/v/w0123abc/{file}")
    assert (response.status_code, redirects) == (404, 12)


def test_a_page_is_told_of_this_version_only_when_no_hub_has_its_own(get):
    version = get("/version").body
    # The first release would answer for a hexadecimal one.
    assert not re.fullmatch(b"[0-9a-f]+", version)
    for asking, redirects in ((version.decode(), 0), ("w0123abc", 12)):
        response, made = followed(get, f"/v/{asking}/version")
        assert (response.body, made) == (version, redirects)


def test_the_manifest_stays_in_its_folder_and_its_icons_are_what_it_says(get):
    page = get("/").body.decode()
    [address] = re.findall(r'rel="manifest" href="\./([^"]+)"', page)
    [apple] = re.findall(r'rel="apple-touch-icon" href="\./([^"]+)"', page)
    manifest = json.loads(get(f"/{address}").body)
    assert [manifest[key] for key in ("start_url", "scope", "display")] == [
        "./",
        "./",
        "standalone",
    ]
    kinds = {(icon["sizes"], icon.get("purpose")) for icon in manifest["icons"]}
    assert kinds == {("192x192", None), ("512x512", None), ("512x512", "maskable")}
    for icon in [*manifest["icons"], {"src": apple, "sizes": "180x180"}]:
        response = get(f"/{icon['src']}")
        assert response.headers["Content-Type"] == "image/png"
        assert "{}x{}".format(*struct.unpack_from(">II", response.body, 16)) == icon["sizes"]


def test_an_unchanged_file_is_not_sent_again(get):
    tag = get("/main.js").headers["ETag"]
    for known in (tag, tag.removeprefix("W/"), f'"other", {tag}'):
        response = get("/main.js", If_None_Match=known)
        assert (response.status_code, response.body, response.headers["ETag"]) == (304, b"", tag)
    assert get("/", If_None_Match=tag).status_code == 200


@pytest.mark.parametrize("path", ["/", "/missing"])
def test_head_is_get_without_the_body(get, path):
    head = get(path, "HEAD")
    assert (head.headers, head.body) == (get(path).headers, b"")


def test_other_methods_are_refused(get):
    response = get("/", "POST")
    assert (response.status_code, response.headers["Allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize(
    "path",
    [
        "/css",
        "/v/0/../../py.typed",
        "/../net/pages.py",
        "/%2e%2e/__init__.py",
        "/css/../main.js",
        "/..\\py.typed",
    ],
)
def test_no_path_leaves_the_web_folder(get, path):
    assert get(path).status_code == 404


def test_the_policy_allows_only_the_hub_itself(get):
    policy = get("/", Host="belote.example:8765").headers["Content-Security-Policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert (rules["default-src"], rules["script-src"]) == ("'none'", "'self'")
    assert rules["connect-src"] == "'self' ws://belote.example:8765 wss://belote.example:8765"
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "host", ["a; script-src *", "a b", "*", "*.example", "a,b", "[::1]:80", ""]
)
def test_a_host_header_cannot_widen_the_policy(get, host):
    assert get("/", Host=host).headers["Content-Security-Policy"].endswith("connect-src 'self'")
