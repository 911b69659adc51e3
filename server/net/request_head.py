"""Reading the head of an HTTP request. No address of the hub takes a body, so none is read."""

from collections.abc import Generator
from http import HTTPStatus

from websockets.exceptions import TooManyHeaders
from websockets.http11 import Request

MAX_HEAD = 32 * 1024
"""Bytes. A browser sends the cookies of every program on the same host, whatever its port."""
END = b"\r\n\r\n"
_ABOUT_BODY = (b"content-length:", b"transfer-encoding:")


class BadHead(Exception):
    def __init__(self, status: HTTPStatus, text: str) -> None:
        super().__init__(text)
        self.status, self.text = status, text


def read_head(head: bytes) -> Request:
    """The request in these bytes, which come before `END`. Raises `BadHead`."""
    too_large = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    if len(head) > MAX_HEAD:
        text = f"The headers are over {MAX_HEAD // 1024} KB. Clear this site's cookies."
        raise BadHead(too_large, text)
    first, *fields = head.split(b"\r\n")
    # The parser of `websockets` refuses a request that announces a body, so it is not told.
    about_body = [field for field in fields if field.lower().startswith(_ABOUT_BODY)]
    lines = iter([first, *(f for f in fields if not f.lower().startswith(_ABOUT_BODY)), b""])

    def read_line(*_: object) -> Generator[None, None, bytes]:
        """It ignores the library's limit of 8 KB for a line, since the whole head is bounded."""
        yield from ()
        return next(lines, b"") + b"\r\n"

    try:
        next(Request.parse(read_line))
    except StopIteration as parsed:
        request: Request = parsed.value
        for field in about_body:
            name, _, value = field.decode("latin-1").partition(":")
            request.headers.set_insecure(name, value.strip())
        return request
    except TooManyHeaders:
        raise BadHead(too_large, "There are too many headers.") from None
    except ValueError:
        pass
    raise BadHead(HTTPStatus.BAD_REQUEST, "This is not a request in HTTP/1.1.")


def has_body(request: Request) -> bool:
    lengths = set(request.headers.get_all("Content-Length"))
    return "Transfer-Encoding" in request.headers or not lengths <= {"0"}
