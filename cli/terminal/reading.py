"""Reading standard input without holding up the loop."""

import asyncio
import os
import threading
from contextlib import suppress

MAX_LINE = 4096


async def read_input() -> bytes:
    """Read standard input in a thread, since the loop cannot wait on a file or Windows console."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        try:
            data = os.read(0, MAX_LINE)
        except OSError:
            data = b""
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(arrived.put_nowait, data)

    # A daemon, or Ctrl-C would wait for a line to be typed.
    threading.Thread(target=read, daemon=True).start()
    return await arrived.get()
