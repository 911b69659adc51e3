"""`belote serve`."""

import math
import os
from ipaddress import ip_network
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from belote_hub.server.cli.logs import LogFormat, configure_logging
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS, DEFAULT_PORT, Config


def _flag(name: str, help: str, **more: Any) -> Any:
    variable = "BELOTE_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


def _items(values: list[str] | None) -> tuple[str, ...]:
    return tuple(item for value in values or () for item in value.replace(",", " ").split())


def _web_address(text: str, flag: str) -> str:
    try:
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts._replace(path=parts.path.rstrip("/") + "/", query="", fragment="").geturl()
    except ValueError:
        pass
    raise typer.BadParameter(f"{text!r} is not like https://belote.example", param_hint=flag)


def _network(text: str) -> str:
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        message = f"{text!r} is not an address or a network like 10.0.0.0/8"
        raise typer.BadParameter(message, param_hint="--trusted-proxy") from None


def serve(
    host: Annotated[str, _flag("host", "Where to listen; 0.0.0.0 lets friends in.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 picks a free one.", min=0, max=65535)] = DEFAULT_PORT,
    store: Annotated[
        str | None,
        _flag("store", "redis://… or sqlite:///FILE.", show_default="SQLite in your data folder"),
    ] = None,
    pace: Annotated[
        float, _flag("pace", "Scales the pauses for bots and scores; 0 removes them.", min=0)
    ] = 1.0,
    max_per_address: Annotated[
        int, _flag("max-per-address", "Connections; 0 lifts every per-address limit.", min=0)
    ] = DEFAULT_MAX_PER_ADDRESS,
    public_url: Annotated[
        str | None, _flag("public-url", "The address that players use, for invite links.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "Another site whose pages may connect.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _flag("trusted-proxy", "An address or network whose X-Forwarded-For counts."),
    ] = None,
    bot_workers: Annotated[
        int | None,
        _flag("bot-workers", "Processes for expert bots.", min=1, show_default="half the cores"),
    ] = None,
    metrics_port: Annotated[
        int | None,
        _flag("metrics-port", "Serve Prometheus metrics on this port.", min=1, max=65535),
    ] = None,
    metrics_host: Annotated[str, _flag("metrics-host", "Where the metrics listen.")] = "127.0.0.1",
    log_format: Annotated[
        LogFormat, _flag("log-format", "Of the log on standard error.", case_sensitive=False)
    ] = LogFormat.TEXT,
) -> None:
    """Run a hub: the browser table and the WebSocket, on one port."""
    from belote_hub.server.cli.running import greeting, run_hub, run_on_best_loop
    from belote_hub.server.net.serving import CannotServe
    from belote_hub.server.store.interface import CannotOpen
    from belote_hub.server.store.opening import default_url

    if not math.isfinite(pace):
        raise typer.BadParameter("it must be a number, like 0.5", param_hint="--pace")
    origins = (o if o == "*" else _web_address(o, "--allow-origin") for o in _items(allow_origin))
    configure_logging(log_format)
    try:
        config = Config(
            store=store.strip() if store else default_url(),
            host=host.strip().strip("[]"),
            port=port,
            pace=pace,
            max_per_address=max_per_address,
            public_url=_web_address(public_url, "--public-url") if public_url else None,
            allow_origins=tuple(origins),
            trusted_proxies=tuple(map(_network, _items(trusted_proxy))),
            bot_workers=bot_workers or min(8, max(1, (os.cpu_count() or 1) // 2)),
        )
        metrics = None if metrics_port is None else (metrics_host, metrics_port)
        run_on_best_loop(
            run_hub(config, metrics, lambda up: print(greeting(config, up), flush=True))
        )
    except (CannotServe, CannotOpen) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
