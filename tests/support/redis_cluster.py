"""A real Redis Cluster on loopback, whose slots a test can move and whose primaries it can kill."""

from contextlib import ExitStack, contextmanager
from pathlib import Path

from redis.crc import key_slot

from support.redis_server import RedisServer, free_port
from support.waiting import wait_until

SLOTS = 16384


class ClusterNode(RedisServer):
    bus = (None, None)
    """Its port and the port of its cluster bus."""

    def arguments(self):
        # The usual bus port, 10000 higher, may be taken or out of range.
        if self.port != self.bus[0]:
            self.bus = (self.port, free_port())
        cluster = ["--cluster-enabled", "yes", "--cluster-port", str(self.bus[1])]
        return [*super().arguments(), *cluster]

    def ask(self, *command):
        with self.client(decode_responses=True) as client:
            client.response_callbacks.clear()
            return client.execute_command(*command)

    @property
    def id(self):
        return self.ask("CLUSTER", "MYID")

    @property
    def is_primary(self):
        return self.ask("ROLE")[0] == "master"


@contextmanager
def lone_cluster(directory, *extra_args):
    """A cluster of one node, which holds every slot."""
    with ClusterNode(directory, *extra_args) as node:
        node.ask("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
        wait_until(lambda: "cluster_state:ok" in node.ask("CLUSTER", "INFO"), "the node to serve")
        yield node


class RedisCluster:
    """Three primaries, each with `replicas` replicas. `node_timeout` is in milliseconds."""

    def __init__(self, directory, *extra_args, replicas=1, node_timeout=1000):
        args = [
            *("--cluster-node-timeout", node_timeout, "--cluster-replica-validity-factor", 0),
            *("--cluster-allow-replica-migration", "no", "--repl-ping-replica-period", 1),
            *("--cluster-require-full-coverage", "no", *extra_args),
        ]
        self.nodes = [
            ClusterNode(Path(directory, f"node{n}"), *args) for n in range(3 * (1 + replicas))
        ]
        self._running = ExitStack()

    def __enter__(self):
        with ExitStack() as running:
            for node in self.nodes:
                running.enter_context(node)
            self._form()
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    @property
    def url(self):
        return "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)

    @property
    def primaries(self):
        return [node for node in self.nodes if node.running and node.is_primary]

    @staticmethod
    def slot_of(log):
        return key_slot(log.encode())

    def owner(self, slot):
        rows = next(node for node in self.nodes if node.running).ask("CLUSTER", "SLOTS")
        port = next(row[2][1] for row in rows if row[0] <= slot <= row[1])
        return next(node for node in self.nodes if node.port == port)

    def replica_of(self, primary):
        running = (node for node in self.nodes if node.running)
        return next(n for n in running if n.ask("ROLE")[:3:2] == ["slave", primary.port])

    def migrate(self, slot, target=None):
        """Move a slot as `redis-cli --cluster reshard` does; by default, to any other primary."""
        for _ in self.migration(slot, target):
            pass

    def migration(self, slot, target=None):
        """The same, stopping after each step: once the slot is open, and after each key."""
        source = self.owner(slot)
        target = target or next(node for node in self.primaries if node is not source)
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        yield
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.ask("MIGRATE", "127.0.0.1", target.port, keys[0], 0, 5000)
            yield
        for node in dict.fromkeys([target, source, *self.primaries]):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", target.id)

    def set_node_timeout(self, milliseconds):
        """Keep it long until a primary is killed, and a busy machine causes no failover."""
        for node in self.nodes:
            if node.running:
                node.ask("CONFIG", "SET", "cluster-node-timeout", milliseconds)

    def wait_until_healthy(self):
        """Every running node agrees who serves each slot, and the replicas are in step."""

        def healthy():
            running = [node for node in self.nodes if node.running]
            views = [[(*r[:2], r[2][1]) for r in n.ask("CLUSTER", "SLOTS")] for n in running]
            roles = [node.ask("ROLE") for node in running]
            replicas = sum(role[0] == "slave" for role in roles)
            return (
                all(view == views[0] for view in views)
                and {port for *_, port in views[0]} <= {node.port for node in running}
                and all("cluster_state:ok" in n.ask("CLUSTER", "INFO") for n in running)
                and all(role[0] == "master" or role[3] == "connected" for role in roles)
                # A primary votes only for a replica that it knows to be one.
                and all(n.ask("CLUSTER", "NODES").count("slave") >= replicas for n in running)
            )

        wait_until(healthy, "the cluster to be healthy")

    def _form(self):
        for n, node in enumerate(self.nodes):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            if n < 3:
                node.ask("CLUSTER", "ADDSLOTSRANGE", SLOTS * n // 3, SLOTS * (n + 1) // 3 - 1)
        for n, node in enumerate(self.nodes):
            for other in self.nodes[:n]:
                node.ask("CLUSTER", "MEET", "127.0.0.1", *other.bus)
        for n, node in enumerate(self.nodes[3:]):
            command = ("CLUSTER", "REPLICATE", self.nodes[n % 3].id)
            wait_until(lambda node=node, command=command: node.ask(*command), "a replica to join")
        self.wait_until_healthy()
