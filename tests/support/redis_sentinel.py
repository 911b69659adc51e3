"""A real primary, its replica and the sentinels that watch them, on loopback."""

from contextlib import ExitStack
from pathlib import Path

from support.redis_server import RedisServer
from support.waiting import wait_until


class Sentinel(RedisServer):
    def __init__(self, directory, settings, *extra_args):
        super().__init__(directory, *extra_args)
        self._settings = settings

    def arguments(self):
        config = self.directory / "sentinel.conf"
        if not config.exists():
            config.write_text(self._settings)
        place = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.directory)]
        return [str(config), "--sentinel", *place, *self.extra_args]


class RedisSentinel:
    """The sentinels have a password of their own.

    `down_after` is in milliseconds. It is long, so that a busy machine causes no failover.
    """

    SERVICE = "belote"

    def __init__(self, directory, *extra_args, sentinels=1, down_after=600_000):
        self._directory = Path(directory)
        self._args = extra_args
        self._count = sentinels
        self._down_after = down_after
        self.servers = []
        self.sentinels = []

    def __enter__(self):
        with ExitStack() as running:
            first = running.enter_context(RedisServer(self._directory / "a", *self._args))
            follow = ("--replicaof", "127.0.0.1", first.port)
            second = running.enter_context(RedisServer(self._directory / "b", *self._args, *follow))
            self.servers = [first, second]
            wait_until(
                lambda: second.client().info()["master_link_status"] == "up", "the replica to sync"
            )
            settings = (
                f"sentinel monitor {self.SERVICE} 127.0.0.1 {first.port} {self._count // 2 + 1}\n"
                f"sentinel down-after-milliseconds {self.SERVICE} {self._down_after}\n"
                f"sentinel failover-timeout {self.SERVICE} 2000\n"
                "requirepass watchword\n"
            )
            for n in range(self._count):
                sentinel = Sentinel(self._directory / f"sentinel{n}", settings)
                self.sentinels.append(running.enter_context(sentinel))
            wait_until(self._can_fail_over, "the sentinels to know the replica and each other")
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    @property
    def url(self):
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        return f"redis+sentinel://{hosts}/{self.SERVICE}?sentinel_password=watchword"

    @property
    def primary(self):
        _, port = self._clients()[0].sentinel_get_master_addr_by_name(self.SERVICE, True)
        return next(server for server in self.servers if server.port == port)

    def kill_primary(self):
        """And let the sentinels notice it quickly."""
        self.primary.kill()
        for client in self._clients():
            client.sentinel_set(self.SERVICE, "down-after-milliseconds", 300)

    def fail_over(self):
        """Begin a switch to the replica while the primary is still alive."""
        self._clients()[0].sentinel_failover(self.SERVICE)

    def _clients(self):
        return [s.client(password="watchword") for s in self.sentinels if s.running]

    def _can_fail_over(self):
        return all(
            [r["master-link-status"] for r in client.sentinel_slaves(self.SERVICE)] == ["ok"]
            and len(client.sentinel_sentinels(self.SERVICE)) == self._count - 1
            for client in self._clients()
        )
