"""The image's health check: whether the hub in this container answers `/healthz` with 200.

It finds the hub as `belote serve` chose its place, from the variables and the file.
"""

from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Annotated

import typer

from belote_hub.cli.failure import fail
from belote_hub.cli.hosting.config_option import ConfigOption, flag
from belote_hub.cli.hosting.values import host_name
from belote_hub.server.hub.config import DEFAULT_PORT

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def check(
    config: ConfigOption = None,
    host: Annotated[str, flag("host", "Where the hub listens.")] = "127.0.0.1",
    port: Annotated[int, flag("port", "The hub's port.")] = DEFAULT_PORT,
) -> None:
    host = "127.0.0.1" if host_name(host) in ("0.0.0.0", "::") else host_name(host)
    hub = HTTPConnection(host, port, timeout=4)
    try:
        hub.request("GET", "/healthz")
        status = hub.getresponse().status
    except (OSError, HTTPException) as error:
        fail(f"no hub answers on port {port}: {error}")
    if status != HTTPStatus.OK:
        fail(f"the hub on port {port} answers {status}")


if __name__ == "__main__":
    app()
