"""One ill-mannered client of the hub that benchmarks.abuse has started on loopback."""

import json
import os
import socket
import sys
import threading
from contextlib import suppress
from itertools import count

_TEXT, _PING = 0x81, 0x89
_UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: hub\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(data: bytes, opcode: int = _TEXT) -> bytes:
    size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
    return bytes([opcode]) + size + bytes(4) + data  # A mask of zeros changes nothing.


def request(kind: str, **fields: object) -> bytes:
    return frame(json.dumps({"type": kind, **fields}).encode())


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
        "one-byte frames": (b"", frame(b"x")),
        "16 KiB frames": (b"", request("ping", padding=[[0]] * 3200)),
        "WebSocket pings": (b"", frame(b"", _PING)),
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
    for attempt in count():
        # From an address of its own, so that the limits on it do not fall on the tables.
        place, source = ("127.0.0.1", port), ("127.0.0.2", 0)
        with suppress(OSError), socket.create_connection(place, source_address=source) as hub:
            hub.sendall(_UPGRADE)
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
