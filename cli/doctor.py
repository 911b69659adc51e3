"""`belote doctor`: check a deployment, and say what to change."""

from typing import Annotated, Any

import typer

from belote_hub.cli.serve import read_settings
from belote_hub.cli.shared_options import with_options_of


@with_options_of(read_settings)
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    **options: Any,
) -> None:
    """Check a deployment, and say what to change. Give it the settings that you give `serve`.

    It changes nothing. The exit status is 1 if something must change.
    """
    from belote_hub.cli.checks import report

    launch, _ = read_settings(**options)
    found = []
    for finding in report.findings(launch.config):
        found.append(finding)
        if not as_json:
            typer.echo(report.line(finding))
    typer.echo(report.as_json(found) if as_json else f"\n{report.summary(found)}")
    if report.must_change(found):
        raise typer.Exit(1)
