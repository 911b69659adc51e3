"""`belote serve`: run a hub."""

import math
import os
import sys
from ipaddress import ip_network
from typing import Annotated, Any

import typer

from belote_hub.cli.failure import fail
from belote_hub.cli.hosting.logs import LogFormat, configure_logging
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS, DEFAULT_PORT, Config

_MAX_WORKERS = 256
_MAX_PORT = 65535


def _flag(name: str, help: str, **more: Any) -> Any:
    variable = "BELOTE_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


def _items(values: list[str] | None) -> tuple[str, ...]:
    return tuple(item for value in values or () for item in value.replace(",", " ").split())


def _web_address(text: str, flag: str) -> str:
    from belote_hub.client.address import parse_address

    try:
        return parse_address(text).site
    except ValueError:
        # Not quoted: it may be a store's URL, password and all, given to the wrong flag.
        fail(f"{flag} takes a web address, like https://belote.example")


def _network(text: str) -> str:
    try:
        return str(ip_network(text.strip("[]"), strict=False))
    except ValueError:
        fail(f"--trusted-proxy takes an address or a network like 10.0.0.0/8, not {text!r}")


def _host(text: str) -> str:
    # To a socket an empty host means every address, which a blank must not ask for by accident.
    return text.strip().strip("[]").lower() or "127.0.0.1"


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _worker_count(text: str, store: str) -> int:
    from belote_hub.server.store.opening import is_shared

    try:
        count = 0 if text.strip().lower() == "auto" else int(text)
    except ValueError:
        count = -1
    if not 0 <= count <= _MAX_WORKERS:
        fail(f"--workers takes a number up to {_MAX_WORKERS}, or auto, not {text!r}")
    if count != 1 and not is_shared(store):
        fail("--workers needs --store redis://…, because a SQLite file serves one process")
    if count != 1 and sys.platform != "linux":
        fail("--workers needs Linux, which spreads one port's connections over processes")
    return count or _cores()


def _announce(greeting: str) -> None:
    print(greeting, flush=True)


def serve(
    host: Annotated[str, _flag("host", "Where to listen; 0.0.0.0 lets friends in.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 picks a free one.", min=0, max=_MAX_PORT)] = DEFAULT_PORT,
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
    workers: Annotated[
        str, _flag("workers", "Hub processes, on Redis; auto or 0 for every core.", metavar="N")
    ] = "1",
    bot_workers: Annotated[
        int | None,
        _flag("bot-workers", "Processes for expert bots.", min=1, show_default="half the cores"),
    ] = None,
    metrics_port: Annotated[
        int | None,
        _flag("metrics-port", "Serve Prometheus metrics on this port.", min=1, max=_MAX_PORT),
    ] = None,
    metrics_host: Annotated[str, _flag("metrics-host", "Where the metrics listen.")] = "127.0.0.1",
    log_format: Annotated[
        LogFormat, _flag("log-format", "Of the log on standard error.", case_sensitive=False)
    ] = LogFormat.TEXT,
) -> None:
    """Run a hub: the browser table and the WebSocket, on one port."""
    from belote_hub.cli.hosting.running import Launch, run_hub, run_on_best_loop
    from belote_hub.cli.hosting.workers import run_workers
    from belote_hub.server.net.serving import CannotServe
    from belote_hub.server.store.opening import default_url

    if not math.isfinite(pace):
        fail("--pace takes a number, like 0.5")
    origins = (o if o == "*" else _web_address(o, "--allow-origin") for o in _items(allow_origin))
    config = Config(
        store=store.strip() if store else default_url(),
        host=_host(host),
        port=port,
        pace=pace,
        max_per_address=max_per_address,
        public_url=_web_address(public_url, "--public-url") if public_url else None,
        allow_origins=tuple(origins),
        trusted_proxies=tuple(map(_network, _items(trusted_proxy))),
        bot_workers=bot_workers or min(8, max(1, _cores() // 2)),
    )
    count = _worker_count(workers, config.store)
    if metrics_port and metrics_port + count - 1 > _MAX_PORT:
        fail(f"--metrics-port is too high: {count} workers take a port each, counting up from it")
    launch = Launch(config, log_format, _host(metrics_host), metrics_port)
    configure_logging(log_format)
    try:
        run_on_best_loop(
            run_hub(launch, _announce) if count == 1 else run_workers(launch, count, _announce)
        )
    except CannotServe as error:
        fail(str(error))
