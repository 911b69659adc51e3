"""Reading a plain HTTP request's headers, and answering it with text."""

from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response


def header_items(request: Request, header: str) -> list[str]:
    return [item.strip() for line in request.headers.get_all(header) for item in line.split(",")]


def text_response(status: HTTPStatus, text: str) -> Response:
    body, headers = text.encode(), Headers()
    headers["Content-Type"] = "text/plain; charset=utf-8"
    headers["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, headers, body)


def private_response(status: HTTPStatus, text: str) -> Response:
    """Text that no cache may keep."""
    response = text_response(status, text)
    response.headers["Cache-Control"] = "no-store"
    return response


def finished(request: Request, response: Response) -> Response:
    """With what every answer has, and without a body that was not asked for."""
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Connection", "close")
    response.headers.setdefault("Date", formatdate(usegmt=True))
    if request.method == "HEAD":
        response.body = b""
    return response
