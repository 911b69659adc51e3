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
    """`sqlite`, or `redis` with its append-only file synced each second.

    `redis-volatile` has no file. `redis-replica` has a replica, on the load's core, and with
    `redis-replica-wait` the hub waits for it.
    """
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield RunningStore(f"sqlite:///{folder}/hub.db", None)
        return
    port, durable = free_port(), "no" if kind == "redis-volatile" else "yes"
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(_redis(port, cores.redis, "--appendonly", durable))
        if kind.startswith("redis-replica"):
            follow = ("--replicaof", "127.0.0.1", port)
            replica = await stack.enter_async_context(_redis(free_port(), cores.load, *follow))
            await replica.expect("Finished with success")
        options = "?replicas=1" if kind == "redis-replica-wait" else ""
        yield RunningStore(f"redis://127.0.0.1:{port}{options}", redis)


@asynccontextmanager
async def _redis(port: int, core: int, *settings: object) -> AsyncIterator[Child]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", folder]
        # A rewrite forks, and the fork's CPU would disturb the run without being counted.
        command += ["--save", "", "--auto-aof-rewrite-percentage", 0]
        async with spawn([*command, "--repl-diskless-sync-delay", 0, *settings], core) as redis:
            await redis.expect("Ready to accept connections")
            yield redis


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
