"""`belote doctor`: check a deployment, and say what to change."""

from typing import Annotated, Any

import typer

from belote_hub.cli.hosting import values
from belote_hub.cli.hosting.values import checked, host_name, items
from belote_hub.cli.serve import serve
from belote_hub.cli.shared_options import with_options_of
from belote_hub.server.hub.config import Config


@with_options_of(serve)
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    **options: Any,
) -> None:
    """Check a deployment, and say what to change. Give it the settings that you give `serve`.

    It changes nothing. The exit status is 1 if something must change.
    """
    from belote_hub.cli.checks import report

    found = []
    for finding in report.findings(_config(options)):
        found.append(finding)
        if not as_json:
            typer.echo(report.line(finding))
    typer.echo(report.as_json(found) if as_json else f"\n{report.summary(found)}")
    if report.must_change(found):
        raise typer.Exit(1)


def _config(options: dict[str, Any]) -> Config:
    from belote_hub.server.store.opening import default_url

    site = options["public_url"]
    origins, proxies = items(options["allow_origin"]), items(options["trusted_proxy"])
    return Config(
        store=options["store"] or default_url(),
        host=host_name(options["host"]),
        port=options["port"],
        public_url=checked("--public-url", values.web_address, site) if site else None,
        allow_origins=tuple(checked("--allow-origin", values.origin, each) for each in origins),
        trusted_proxies=tuple(checked("--trusted-proxy", values.network, each) for each in proxies),
    )
