"""`belote serve`: run a hub."""

import math
import os
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from belote_hub.cli.failure import fail
from belote_hub.cli.hosting import values
from belote_hub.cli.hosting.config_option import ConfigOption, as_given, flag
from belote_hub.cli.hosting.logs import LogFormat, configure_logging
from belote_hub.cli.hosting.values import MAX_PORT, checked, host_name, items
from belote_hub.cli.shared_options import with_options_of
from belote_hub.server.hub.branding import DEFAULT_NAME, Branding
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS, DEFAULT_PORT, Config

if TYPE_CHECKING:
    from belote_hub.cli.hosting.running import Launch


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _worker_count(setting: str, text: str, store: str) -> int:
    from belote_hub.server.store.opening import is_shared

    count = checked(setting, values.worker_count, text)
    if count != 1 and not is_shared(store):
        fail(f"{setting} needs --store redis://…, because a SQLite file serves one process")
    if count != 1 and sys.platform != "linux":
        fail(f"{setting} needs Linux, which spreads one port's connections over processes")
    return count or _cores()


def _announce(greeting: str) -> None:
    print(greeting, flush=True)


def read_settings(
    context: typer.Context,
    config_file: ConfigOption = None,
    host: Annotated[str, flag("host", "Where to listen; 0.0.0.0 lets friends in.")] = "127.0.0.1",
    port: Annotated[int, flag("port", "0 picks a free one.", min=0, max=MAX_PORT)] = DEFAULT_PORT,
    store: Annotated[
        str | None,
        flag("store", "redis://… or sqlite:///FILE.", show_default="SQLite in your data folder"),
    ] = None,
    pace: Annotated[
        float, flag("pace", "Scales the pauses for bots and scores; 0 removes them.", min=0)
    ] = 1.0,
    max_per_address: Annotated[
        int, flag("max-per-address", "Connections; 0 lifts every per-address limit.", min=0)
    ] = DEFAULT_MAX_PER_ADDRESS,
    public_url: Annotated[
        str | None, flag("public-url", "The address that players use, for invite links.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, flag("allow-origin", "Another site whose pages may connect.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        flag("trusted-proxy", "An address or network whose X-Forwarded-For counts."),
    ] = None,
    workers: Annotated[
        str, flag("workers", "Hub processes, on Redis; auto or 0 for every core.", metavar="N")
    ] = "1",
    bot_workers: Annotated[
        int | None,
        flag("bot-workers", "Processes for expert bots.", min=1, show_default="half the cores"),
    ] = None,
    metrics_port: Annotated[
        int | None,
        flag("metrics-port", "Serve Prometheus metrics on this port.", min=1, max=MAX_PORT),
    ] = None,
    metrics_host: Annotated[str, flag("metrics-host", "Where the metrics listen.")] = "127.0.0.1",
    log_format: Annotated[
        LogFormat, flag("log-format", "Of the log on standard error.", case_sensitive=False)
    ] = LogFormat.TEXT,
    name: Annotated[str, flag("name", "The hub's name, on its page.")] = DEFAULT_NAME,
    logo: Annotated[
        str | None, flag("logo", "A PNG, JPEG, WebP or SVG image.", metavar="FILE")
    ] = None,
    welcome: Annotated[str, flag("welcome", "A few words under the name.")] = "",
    contact: Annotated[str, flag("contact", "How players can reach you.")] = "",
    default_game: Annotated[
        str, flag("default-game", "What the page preselects: belote, coinche, contree or concours.")
    ] = "belote",
    passphrase: Annotated[
        str | None, flag("passphrase", "What a new player must give.", show_default=False)
    ] = None,
) -> "tuple[Launch, int]":
    """What the options ask for: a hub, and how many workers run it."""
    from belote_hub.cli.hosting.running import Launch
    from belote_hub.server.store.opening import default_url

    if not math.isfinite(pace):
        fail("--pace takes a number, like 0.5")
    branding = Branding(
        name=checked("--name", values.hub_name, name) or DEFAULT_NAME,
        logo=checked("--logo", values.logo_file, logo) if logo else None,
        welcome=checked("--welcome", values.welcome_text, welcome),
        contact=checked("--contact", values.contact_text, contact),
        default_game=checked("--default-game", values.game_name, default_game),
    )
    if passphrase is not None:
        passphrase = checked("--passphrase", values.members_passphrase, passphrase)
    origins = (checked("--allow-origin", values.origin, each) for each in items(allow_origin))
    proxies = (checked("--trusted-proxy", values.network, each) for each in items(trusted_proxy))
    config = Config(
        store=store.strip() if store else default_url(),
        host=host_name(host),
        port=port,
        pace=pace,
        max_per_address=max_per_address,
        public_url=checked("--public-url", values.web_address, public_url) if public_url else None,
        allow_origins=tuple(origins),
        trusted_proxies=tuple(proxies),
        bot_workers=bot_workers or min(8, max(1, _cores() // 2)),
        passphrase=passphrase,
        branding=branding,
    )
    count = _worker_count(as_given(context, "workers"), workers, config.store)
    if metrics_port and metrics_port + count - 1 > MAX_PORT:
        setting = as_given(context, "metrics-port")
        fail(f"{setting} is too high: {count} workers take a port each, counting up from it")
    return Launch(config, log_format, host_name(metrics_host), metrics_port), count


@with_options_of(read_settings)
def serve(**options: Any) -> None:
    """Run a hub: the browser table and the WebSocket, on one port."""
    from belote_hub.cli.hosting.running import run_hub, run_on_best_loop
    from belote_hub.cli.hosting.workers import run_workers
    from belote_hub.server.net.serving import CannotServe

    launch, count = read_settings(**options)
    configure_logging(launch.log_format)
    try:
        run_on_best_loop(
            run_hub(launch, _announce) if count == 1 else run_workers(launch, count, _announce)
        )
    except CannotServe as error:
        fail(str(error))
