"""Runs every check of a deployment, and words what they found."""

import asyncio
import json
from collections.abc import Iterator, Sequence

from belote_hub.cli.checks import open_files, reaching
from belote_hub.cli.failure import printable
from belote_hub.server.hub.config import Config
from belote_hub.server.store import checkup
from belote_hub.server.store.findings import Finding, Verdict


def findings(config: Config) -> Iterator[Finding]:
    yield from asyncio.run(checkup.examine(config.store))
    yield from reaching.examine(config)
    yield open_files.examine(config.port)


def must_change(found: Sequence[Finding]) -> int:
    return sum(finding.verdict is Verdict.CHANGE for finding in found)


def line(finding: Finding) -> str:
    verdict = "CHANGE" if finding.verdict is Verdict.CHANGE else finding.verdict
    # Some of the text is a server's.
    return f"{verdict:<8} {finding.check:<15} {printable(str(finding))}"


def summary(found: Sequence[Finding]) -> str:
    count = must_change(found)
    skipped = sum(finding.verdict is Verdict.SKIPPED for finding in found)
    text = {0: "Nothing", 1: "1 thing"}.get(count, f"{count} things") + " must change."
    if skipped:
        text += f" {skipped} {'checks' if skipped > 1 else 'check'} could not be made."
    return text


def as_json(found: Sequence[Finding]) -> str:
    checks = [finding._asdict() for finding in found]
    return json.dumps({"ok": not must_change(found), "checks": checks}, indent=2)
