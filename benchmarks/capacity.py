"""Estimates what a number of players at once would need, from the measured costs."""

import argparse
import math
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import figures
from benchmarks.rig.figures import Figures

PLAYERS = (10_000, 100_000, 1_000_000)
_CONNECTIONS_PER_HUB = 10_000
"""As many as `benchmarks.restart` brings back."""
_SOCKET_KB = 4
"""The kernel's memory for a quiet connection."""
_PACKET_BYTES = 160
"""Around each frame: TLS, TCP and IP, and the acknowledgement."""
_GAME_MOVES = 300
_MOVES_IN_A_ROUND = 4


class Assumptions(NamedTuple):
    solo: float = 0.3
    """The share of players who are alone with three experts."""
    busy: float = 0.6
    """The share of each core that may be used."""
    shard_gb: float = 25
    kept_hours: float = 8
    """Hours of play at this load whose finished games Redis holds."""


class Estimate(NamedTuple):
    moves: float
    hubs: int
    bot_cores: int
    shards: int
    hub_gb: float
    bot_gb: float
    live_gb: float
    kept_gb: float
    players_mbit: float
    redis_mbit: float


def estimate(players: int, costs: Figures, experts: Figures, given: Assumptions) -> Estimate:
    solos, tables = players * given.solo, players * (1 - given.solo) / 4
    table_moves = tables / costs["options"]["think"]
    solo_moves = solos * _MOVES_IN_A_ROUND / experts["round_seconds"]
    moves = table_moves + solo_moves

    def total(cost: str) -> float:
        """Each second. A table of people is spread over four hubs, and a solo game is on one."""
        solo = costs[f"one_hub_{cost}_per_move"]
        return float(table_moves * costs[f"four_hubs_{cost}_per_move"] + solo_moves * solo)

    def cores(microseconds: float) -> int:
        return math.ceil(microseconds / 1e6 / given.busy)

    hubs = max(cores(total("hub_us")), math.ceil(players / _CONNECTIONS_PER_HUB))
    bot_cores = math.ceil(solos / experts["tables_per_core"] / given.busy)
    live_gb = (solos + tables) * costs["redis_kb_per_room"] / 2**20
    games = moves / _GAME_MOVES * 3600 * given.kept_hours
    kept_gb = games * costs["redis_kb_per_finished_game"] / 2**20
    # The measure is of four players on one hub. Elsewhere, each may bring the room with them.
    player_kb = 4 * costs["hub_kb_per_player"] + _SOCKET_KB
    seat_bytes = costs["bytes_out_per_move"] / 4 + _PACKET_BYTES
    people_moves = table_moves + solo_moves / _MOVES_IN_A_ROUND
    sent = (4 * table_moves + solo_moves) * seat_bytes
    received = people_moves * (costs["bytes_in_per_move"] + _PACKET_BYTES)
    return Estimate(
        moves=moves,
        hubs=hubs,
        bot_cores=bot_cores,
        shards=max(cores(total("redis_us")), math.ceil((live_gb + kept_gb) / given.shard_gb)),
        hub_gb=hubs * costs["hub_base_mb"] / 1024 + players * player_kb / 2**20,
        bot_gb=bot_cores * experts["worker_mb"] / 1024,
        live_gb=live_gb,
        kept_gb=kept_gb,
        players_mbit=8 * (sent + received) / 1e6,
        redis_mbit=8 * total("redis_bytes") / 1e6,
    )


def rounded(value: float) -> str:
    """Two figures: it is an estimate."""
    return f"{float(f'{value:.2g}'):,.10g}"


def report(costs: Figures, experts: Figures, given: Assumptions) -> str:
    labels = (
        "moves a second",
        "hub processes, a core each",
        "cores for expert bots",
        "Redis shards, before replicas",
        "hubs' memory, GB",
        "bots' memory, GB",
        "Redis memory for live rooms, GB",
        "Redis memory for finished games, GB",
        "traffic with players, Mbit/s",
        "traffic with Redis, Mbit/s",
    )
    columns = [estimate(players, costs, experts, given) for players in PLAYERS]
    rows = [[label, *map(rounded, row)] for label, *row in zip(labels, *columns, strict=True)]
    header = ["players at once (an estimate)", *(f"{players:,}" for players in PLAYERS)]
    return f"""{figures.markdown(header, rows)}

- {given.solo:.0%} of players are alone with three experts, and move every\
 {experts["round_seconds"]:.1f} s. The others sit four to a table, on four different hubs, with a\
 move every {costs["options"]["think"]:g} s.
- Cores run {given.busy:.0%} busy. A hub holds at most {_CONNECTIONS_PER_HUB:,} connections, and a\
 shard {given.shard_gb:g} GB.
- Redis holds the games of {given.kept_hours:g} hours at this load, of {_GAME_MOVES} moves each.
- A frame carries {_PACKET_BYTES} bytes of TLS and TCP, and a socket takes {_SOCKET_KB} KB in the\
 kernel.
- Left out: the CPU for TLS, spectators, hints, reviews and the pages."""


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.capacity", description=__doc__)
    parser.add_argument("--results", type=Path, default=figures.RESULTS, help="a folder")
    for name, default in Assumptions()._asdict().items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=float, default=default)
    options = vars(parser.parse_args())
    folder = options.pop("results")
    measured = figures.read(folder, "footprint"), figures.read(folder, "experts")
    print(report(*measured, Assumptions(**options)))
