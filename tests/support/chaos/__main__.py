"""Play tables and a contest on three hubs while things fail, and check every game and chat."""

import argparse
import asyncio
import logging
import sys
from collections import Counter

from belote_hub.server.table import log
from support.chaos.run import Plan, run

parser = argparse.ArgumentParser(prog="scripts/chaos run", description=__doc__)
for name in ("tables", "faults", "target", "pairs", "seed"):
    default = getattr(Plan, name)
    parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
parser.add_argument("--cluster", action="store_true", help="on a Redis Cluster with replicas")
parser.add_argument(
    "--replicas",
    type=int,
    choices=(0, 1),
    default=0,
    help="with --cluster: `ok` waits for a replica, and no acknowledged move may be taken back",
)
arguments = parser.parse_args()
if arguments.replicas and not arguments.cluster:
    parser.error("--replicas needs --cluster: the single Redis has no replica")
logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
logging.getLogger("support").setLevel(logging.INFO)
report = asyncio.run(run(Plan(**vars(arguments))))

testimonies = [testimony for table in report.evidence for testimony in table.testimonies]
waits = sorted(wait for testimony in testimonies for wait in testimony.waits)
acks = [ack for testimony in testimonies for ack in testimony.acks]
tables = [log.rebuild([entry.data for entry in table.entries]) for table in report.evidence]
taken_back = Counter(finding.kind for finding in report.lost_to_failover)
shares = {"median": 0.5, "p99": 0.99, "longest": 1}
figures = {
    "seconds": round(report.seconds),
    "faults": dict(report.faults),
    "games": dict(Counter(table.options.variant for table in tables)),
    "of those, in the contest": len(report.contest.games) if report.contest else 0,
    "tables in play at the last fault": report.playing_at_last_fault,
    "clients": report.clients,
    "reconnections": report.reconnections,
    "acknowledged moves": sum(ack.ok for ack in acks),
    "moves whose reply was lost": sum(not ack.ok for ack in acks),
    "lines of chat": sum(len(chat.lines) for chat in report.chats),
    "seconds to make a move": {
        name: round(waits[int(share * (len(waits) - 1))], 3) for name, share in shares.items()
    },
    "frames checked": sum(len(testimony.sights) for testimony in testimonies),
    "error replies": dict(Counter(code for t in testimonies for code in t.errors)),
    "acknowledged moves that a failover took back": taken_back["lost"] + taken_back["twice"],
    "moves that it took back, shown but never acknowledged": taken_back["shown"],
    "lines that it took back": taken_back["chat lost"],
    "contest games whose result it took back": taken_back["result lost"],
    "findings": dict(Counter(finding.kind for finding in report.findings)) or "none",
}
for name, value in figures.items():
    print(f"{name}: {value}")
for finding in report.findings[:20]:
    print(finding.kind, finding.room, finding.detail)
sys.exit(bool(report.findings))
