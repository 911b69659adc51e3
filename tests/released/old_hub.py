"""Serves a store at the fixture's time, and prints its address. Run it on the released code."""

import asyncio
import importlib
import sys
from types import SimpleNamespace

from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from released import stored, transcripts


async def main(url):
    now = stored.contents()["now"]
    config = Config(store=url, **stored.settings(sweeps=True))
    async with serving(config, lambda: now) as server:
        print(server.url, flush=True)
        await asyncio.Event().wait()


importlib.import_module("belote_hub.server.hub.pulse")  # Only the release has this file.
transcripts.use_fixed_bots(SimpleNamespace(setattr=setattr))
asyncio.run(main(sys.argv[1]))
