"""A short contest on hubs that are killed, and proof that its check can fail."""

import asyncio

import pytest

from support.chaos.contest import Plan, findings, run

pytestmark = pytest.mark.real_timeouts


def test_each_result_counts_once_whichever_hub_dies():
    report = asyncio.run(run(Plan(pairs=7, rounds=2, deals=2, gap=0.5)))

    assert findings(report) == []
    assert len(report.results.games) == 6 and report.kills.total() >= 2
    assert {game.options.variant for game in report.results.games.values()} == {"coinche"}
    report.results.rounds[-1]["standings"][0]["points"] += 1
    report.rooms += 1
    report.chat.lines.pop()
    assert len(findings(report)) == 3
