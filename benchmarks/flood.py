"""One ill-mannered client of the hub that benchmarks.abuse has started on loopback."""

import json
import os
import socket
import sys
import threading
from contextlib import suppress
from itertools import count

from belote_hub.cli.loadtest.websocket import handshake
from belote_hub.protocol.codecs import JSON
from belote_hub.server.net.framing import client_message, client_ping


def request(kind: str, **fields: object) -> bytes:
    return client_message(json.dumps({"type": kind, **fields}).encode(), binary=False)


def floods(room: str) -> dict[str, tuple[bytes, bytes]]:
    """What each sends once, and then without end. `room` is one of the measured tables."""
    solo, create = request("solo", settings={"bots": "basic"}), request("create")
    settings = (request("configure", options={"target": target}) for target in (500, 501))
    return {
        "ping requests": (b"", request("ping")),
        "refused moves": (solo, request("move", turn=0, move="7S")),
        "snapshots": (b"", request("watch", room=room)),
        "stored changes": (create, b"".join(settings)),
        "new rooms": (b"", solo),
        "one-byte frames": (b"", client_message(b"x", binary=False)),
        "16 KiB frames": (b"", request("ping", padding=[[0]] * 3200)),
        "WebSocket pings": (b"", client_ping()),
        "reconnecting": (b"", b""),
        "never reading": (b"", request("watch", room=room)),
    }


def _discard(connection: socket.socket) -> None:
    with suppress(OSError):
        while connection.recv(1 << 16):
            pass


def flood(port: int, room: str, kind: str) -> None:
    opening, repeated = floods(room)[kind]
    burst = repeated * (1 + (1 << 16) // max(len(repeated), 1))
    upgrade = handshake(f"ws://127.0.0.1:{port}/ws", JSON)
    for attempt in count():
        # From an address of its own, so that the limits on it do not fall on the tables.
        place, source = ("127.0.0.1", port), ("127.0.0.2", 0)
        with suppress(OSError), socket.create_connection(place, source_address=source) as hub:
            hub.sendall(upgrade)
            if b" 101 " not in hub.recv(4096):
                continue
            hub.sendall(request("hello") + opening)
            hub.recv(4096)
            if not attempt:
                print("flooding", flush=True)
            if burst and kind != "never reading":
                threading.Thread(target=_discard, args=[hub], daemon=True).start()
            while burst:
                hub.sendall(burst)


if __name__ == "__main__":
    os.nice(19)  # It shares a core with the clients whose waits are measured.
    flood(int(sys.argv[1]), sys.argv[2], sys.argv[3])
