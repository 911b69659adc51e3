"""A real `belote serve` on a store of its own."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig.processes import Child, Cores, free_port, python, spawn

ADDRESS = r"ws://127\.0\.0\.1:\d+/ws"


class RunningStore(NamedTuple):
    url: str
    redis: Child | None


class RunningHub(NamedTuple):
    url: str
    process: Child
    store: RunningStore


@asynccontextmanager
async def new_store(kind: str, cores: Cores) -> AsyncIterator[RunningStore]:
    """`sqlite`, `redis` with its append-only file synced each second, or `redis-volatile`."""
    with tempfile.TemporaryDirectory() as folder:
        if kind == "sqlite":
            yield RunningStore(f"sqlite:///{folder}/hub.db", None)
            return
        port, durable = free_port(), "no" if kind == "redis-volatile" else "yes"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", folder]
        # A rewrite forks, and the fork's CPU would disturb the run without being counted.
        command += ["--save", "", "--appendonly", durable, "--auto-aof-rewrite-percentage", 0]
        async with spawn(command, cores.redis) as redis:
            await redis.expect("Ready to accept connections")
            yield RunningStore(f"redis://127.0.0.1:{port}", redis)


@asynccontextmanager
async def hub_on(
    store: RunningStore, cores: Cores, *flags: object, source: Path | None = None
) -> AsyncIterator[RunningHub]:
    """A later flag overrides the default. It yields at once, while the bots may still load.

    `source` is another checkout to run, in a folder named `belote_hub`.
    """
    main, env = "belote_hub.cli.main", None
    if source is not None:
        env = {"PYTHONPATH": str(source.parent)}
        main = main if (source / "cli").is_dir() else "belote_hub.server.cli.main"
    command = python(main, "serve", "--store", store.url, "--port", 0)
    command += ["--pace", 0, "--max-per-address", 0, "--bot-workers", 1, *flags]
    async with spawn(command, cores.server, env) as process:
        yield RunningHub(await process.expect(ADDRESS), process, store)


@asynccontextmanager
async def new_hub(kind: str, cores: Cores, *flags: object) -> AsyncIterator[RunningHub]:
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(new_store(kind, cores))
        hub = await stack.enter_async_context(hub_on(store, cores, *flags))
        await hub.process.settle()
        yield hub
