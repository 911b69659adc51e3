"""Play tables on three hubs while hubs, Redis and sockets fail, and then check every game."""

import argparse
import asyncio
import logging
import sys
from collections import Counter

from support.chaos.run import Plan, run

parser = argparse.ArgumentParser(prog="scripts/chaos run", description=__doc__)
for name in ("tables", "faults", "target", "seed"):
    default = getattr(Plan, name)
    parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
parser.add_argument("--cluster", action="store_true", help="on a Redis Cluster with replicas")
logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
logging.getLogger("support").setLevel(logging.INFO)
report = asyncio.run(run(Plan(**vars(parser.parse_args()))))

testimonies = [testimony for table in report.evidence for testimony in table.testimonies]
waits = sorted(wait for testimony in testimonies for wait in testimony.waits)
shares = {"median": 0.5, "p99": 0.99, "longest": 1}
figures = {
    "seconds": round(report.seconds),
    "faults": dict(report.faults),
    "tables": len(report.evidence),
    "tables in play at the last fault": report.playing_at_last_fault,
    "clients": len(testimonies),
    "reconnections": sum(testimony.connections - 1 for testimony in testimonies),
    "acknowledged moves": len(waits),
    "seconds to make a move": {
        name: round(waits[int(share * (len(waits) - 1))], 3) for name, share in shares.items()
    },
    "frames checked": sum(len(testimony.sights) for testimony in testimonies),
    "error replies": dict(Counter(code for t in testimonies for code in t.errors)),
    "taken back by a failover": dict(Counter(f.kind for f in report.lost_to_failover)),
    "findings": dict(Counter(finding.kind for finding in report.findings)) or "none",
}
for name, value in figures.items():
    print(f"{name}: {value}")
for finding in report.findings[:20]:
    print(finding.kind, finding.room, finding.detail)
sys.exit(bool(report.findings))
