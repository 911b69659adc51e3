"""The tables of docs/hosting.md, against the code."""

import re

from belote_hub.protocol.codecs import MAX_FRAME
from belote_hub.server.contest.entering import MAX_PEOPLE
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS
from belote_hub.server.hub.contests.halls import MAX_FOLLOWERS
from belote_hub.server.hub.limits import Allowance, Limits, request_bucket
from belote_hub.server.hub.lobby import ADDRESS_SHARE, GUEST_SHARE
from belote_hub.server.hub.metrics import Metrics
from belote_hub.server.net.connection import MAX_OUTPUT
from belote_hub.server.net.request_head import MAX_HEAD
from belote_hub.server.table.playing import MAX_DEALS
from belote_hub.server.table.seating import MAX_SPECTATORS
from belote_hub.server.timings import Timings
from support.hosting import ROOT


def rows(heading):
    section = (ROOT / "docs/hosting.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in re.findall(r"^\| .*", section, re.M)[1:]]


def test_the_limits():
    limits, bucket, timings = Limits(DEFAULT_MAX_PER_ADDRESS), request_bucket(), Timings()
    allowances = {
        each._what.removesuffix(
            " from this address"
        ).lower(): f"{each._burst:,} in {each._seconds:,} s"
        for each in vars(limits).values()
        if isinstance(each, Allowance)
    }
    assert {what.lower(): limit for what, _, limit, _ in rows("Limits")} == allowances | {
        "websockets": f"{limits.connections._most:,}",
        "websockets past that, waiting to say `hello`": f"{limits.doorway._most:,}",
        "websockets in all, with those that others depend on": f"{limits.ceiling._most:,}",
        "websockets that do not count towards the 200": f"{limits.extras._most:,}",
        "public rooms of one guest in a full list": f"{GUEST_SHARE}",
        "public rooms of one address in a full list": f"{ADDRESS_SHARE}",
        "size of a request's headers": f"{MAX_HEAD // 1024} KiB",
        "tcp connections, unless from a trusted proxy": f"{limits.sockets._most:,}",
        "requests other than legal moves": f"{bucket._burst} in {bucket._burst / bucket._rate:g} s",
        "size of a frame": f"{MAX_FRAME // 1024:,} KiB",
        "output that is not read": f"{MAX_OUTPUT // 1024:,} KiB",
        "time before `hello`": f"{timings.hello_wait:g} s",
        "silence, with pings unanswered": f"{timings.silent_after:g} s",
        "spectators, on all hubs": f"{MAX_SPECTATORS:,}",
        "people who enter": f"{MAX_PEOPLE:,}",
        "followers who have no part in it": f"{MAX_FOLLOWERS:,}",
        "deals": f"{MAX_DEALS:,}",
    }


def test_the_metrics():
    assert {name.strip("`"): kind for name, kind, _ in rows("Metrics")} == {
        family.name + "_total" * (family.type == "counter"): family.type
        for family in Metrics().registry.collect()
        if family.name.startswith("belote_")
    }
