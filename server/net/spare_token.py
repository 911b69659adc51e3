"""A spare copy of a browser's token, in a cookie. Safari deletes a quiet site's script storage.

Only this address reads the cookie. Another site cannot add the header that it asks for, because
the hub never answers a preflight.
"""

import re
from http import HTTPStatus

from websockets.http11 import Request, Response

from belote_hub.server.community.tokens import LIFE
from belote_hub.server.net.responses import header_items, private_response

_TOKEN = re.compile(r"[\w-]{16,128}", re.ASCII)


def answer(request: Request, cookie: str, *, secure: bool) -> Response:
    """`X-Belote-Spare` says `fetch`, `clear`, or `save` and the token."""
    if request.method != "GET":
        return private_response(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET\n")
    action, _, token = " ".join(header_items(request, "X-Belote-Spare")).partition(" ")
    if not action or header_items(request, "Sec-Fetch-Site") not in ([], ["same-origin"]):
        return private_response(HTTPStatus.FORBIDDEN, "Only for the hub's own page\n")
    if action == "fetch":
        return private_response(HTTPStatus.OK, _kept(request, cookie))
    if action == "clear":
        token = ""
    elif action != "save" or not _TOKEN.fullmatch(token):
        return private_response(HTTPStatus.BAD_REQUEST, "Say fetch, clear, or save and a token\n")
    response = private_response(HTTPStatus.OK, "")
    # With no Path the browser takes this address's folder: the prefix, which a proxy has stripped.
    attributes = f"Max-Age={int(LIFE) if token else 0}; HttpOnly; SameSite=Strict"
    response.headers["Set-Cookie"] = f"{cookie}={token}; {attributes}{'; Secure' * secure}"
    return response


def _kept(request: Request, cookie: str) -> str:
    pairs = (pair.strip() for line in request.headers.get_all("Cookie") for pair in line.split(";"))
    values = (pair.removeprefix(f"{cookie}=") for pair in pairs if pair.startswith(f"{cookie}="))
    return next(filter(_TOKEN.fullmatch, values), "")
