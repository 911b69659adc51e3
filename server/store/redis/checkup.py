"""Whether a Redis is set up to keep what it is given. Nothing here changes it.

Most is read from INFO, because managed services forbid CONFIG.
"""

from contextlib import suppress
from typing import TypeAlias

from redis.exceptions import ResponseError

from belote_hub.server.store.findings import Finding, Verdict
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.layout import log_key, plain_key
from belote_hub.server.store.redis.router import Router
from belote_hub.server.store.redis.url import Address, RedisUrl

Settings: TypeAlias = dict[str, str]
"""What a server told of itself, under INFO's names. Whatever it refused to tell is missing."""

_NEARLY_FULL = 0.9
_WHERE = "in redis.conf or your provider's settings"
_ALLOW_INFO = "Add +info to the end of its user's ACL."


async def warnings(router: Router) -> list[Finding]:
    """What a starting hub tells its operator."""
    url, servers = router.topology.url, await _settings_of_primaries(router)
    return [*_certificate(url), _eviction(servers), *_replicas(url, servers)]


async def examine(router: Router) -> list[Finding]:
    url, servers = router.topology.url, await _settings_of_primaries(router)
    return [
        await _access(router),
        *_certificate(url),
        _persistence(servers),
        _eviction(servers),
        _memory(servers),
        *_replicas(url, servers),
    ]


async def _settings_of_primaries(router: Router) -> list[Settings]:
    return [await _settings(router, primary) for primary in sorted(router.topology.primaries)]


async def _settings(router: Router, server: Address) -> Settings:
    settings: dict[str, object] = {}
    names = ("maxmemory", "maxmemory-policy", "appendfsync", "save")
    with suppress(Unavailable, ResponseError):
        settings |= await router.line(server).ask("INFO")
    with suppress(Unavailable, ResponseError):
        words = map(bytes.decode, await router.line(server).ask("CONFIG", "GET", *names))
        settings |= zip(words, words, strict=True)
    return {name.replace("-", "_"): str(value) for name, value in settings.items()}


async def _access(router: Router) -> Finding:
    key, channel = plain_key("never-written"), log_key("never-written")
    try:
        # Redis judges these as it does a hub's, but there is no such key and nobody listens.
        await router.call(key, "SET", key, "", "XX")
        await router.call(channel, "SPUBLISH", channel, "")
    except Unavailable as error:
        if "NOPERM" in str(error):
            fix = "Give its user the ACL ~belote:* &belote:* +@all -@dangerous +info."
        elif "OOM" in str(error):
            fix = f"Raise maxmemory {_WHERE}."
        elif "MISCONF" in str(error):
            fix = "Redis cannot save: free its disk or mend its folder, then run BGSAVE."
        elif "READONLY" in str(error):
            fix = "Name the primary in --store, not a replica."
        else:
            fix = "Redis's own log says more."
        found = f"It refuses a hub's writes ({str(error).rstrip('.')})."
        return Finding("store", Verdict.CHANGE, found, fix)
    return Finding("store", Verdict.OK, "Redis answers, and takes writes.")


def _certificate(url: RedisUrl) -> list[Finding]:
    if not url.login.trusts_any_certificate:
        return []
    found = "Redis's certificate is not checked, so anybody on the path can pose as it."
    fix = "If you can get its authority's file, replace ssl_cert_reqs=none with ssl_ca_certs=FILE."
    return [Finding("certificate", Verdict.ADVICE, found, fix)]


def _replicas(url: RedisUrl, servers: list[Settings]) -> list[Finding]:
    if not url.replicas:
        return []
    if any("connected_slaves" not in server for server in servers):
        found = "Redis does not tell how many replicas it has."
        return [Finding("replicas", Verdict.SKIPPED, found, _ALLOW_INFO)]
    fewest = min(int(server["connected_slaves"]) for server in servers)
    found = f"Writes wait for replicas={url.replicas}, and the primary with the fewest has {fewest}"
    fix = f"Give each primary {url.replicas + 1} replicas."
    if fewest < url.replicas:
        return [Finding("replicas", Verdict.CHANGE, f"{found}, so its rooms cannot play.", fix)]
    if fewest == url.replicas:
        found += ", so its rooms wait whenever one server is down."
        return [Finding("replicas", Verdict.ADVICE, found, fix)]
    return [Finding("replicas", Verdict.OK, f"{found}.")]


def _eviction(servers: list[Settings]) -> Finding:
    policies = {server.get("maxmemory_policy") for server in servers}
    if evicting := sorted(policy for policy in policies if policy and policy != "noeviction"):
        found = (
            f"Redis's maxmemory-policy is {evicting[0]}:"
            " when it is full, it deletes players and games in play."
        )
        fix = f"Set maxmemory-policy noeviction {_WHERE}."
        return Finding("eviction", Verdict.CHANGE, found, fix)
    if None in policies:
        found = "Redis does not tell its maxmemory-policy, which must be noeviction."
        return Finding("eviction", Verdict.SKIPPED, found, _ALLOW_INFO)
    return Finding("eviction", Verdict.OK, "Redis evicts nothing.")


def _persistence(servers: list[Settings]) -> Finding:
    fix = (
        "Run CONFIG SET appendonly yes, and only then set appendonly yes and appendfsync always"
        f" {_WHERE}."
    )
    if without_log := [server for server in servers if server.get("aof_enabled") == "0"]:
        if any(server.get("save") == "" for server in without_log):
            found = "Redis keeps nothing on disk: a restart loses every player and game."
            return Finding("persistence", Verdict.CHANGE, found, fix)
        found = "Redis has no append-only file: a crash loses all since its last snapshot, if any."
        # A managed service may keep the data in its own way, and may not offer the file.
        managed = all("save" not in server for server in without_log)
        if managed:
            fix = "Turn on appendonly, or the strongest persistence that your provider has."
        return Finding("persistence", Verdict.ADVICE if managed else Verdict.CHANGE, found, fix)
    if any("aof_enabled" not in server for server in servers):
        found = "Redis does not tell whether it keeps an append-only file."
        return Finding("persistence", Verdict.SKIPPED, found, _ALLOW_INFO)
    if lazy := sorted({server.get("appendfsync", "always") for server in servers} - {"always"}):
        found = f"With appendfsync {lazy[0]}, a power cut loses the latest moves."
        return Finding("persistence", Verdict.ADVICE, found, f"Set appendfsync always {_WHERE}.")
    return Finding("persistence", Verdict.OK, "Redis keeps an append-only file.")


def _memory(servers: list[Settings]) -> Finding:
    try:
        uses = [(int(server["used_memory"]), int(server["maxmemory"])) for server in servers]
    except (KeyError, ValueError):
        found = "Redis does not tell how full it is."
        return Finding("memory", Verdict.SKIPPED, found, _ALLOW_INFO)
    if not all(limit for _, limit in uses):
        found = "Redis has no maxmemory, so it can grow until the system kills it."
        fix = f"Set maxmemory to about half of the machine's memory {_WHERE}."
        return Finding("memory", Verdict.ADVICE, found, fix)
    used, limit = max(uses, key=lambda use: use[0] / use[1])
    found = f"Redis uses {used / 2**20:,.0f} of {limit / 2**20:,.0f} MB."
    if used > _NEARLY_FULL * limit:
        return Finding("memory", Verdict.CHANGE, found, f"Raise maxmemory {_WHERE}.")
    return Finding("memory", Verdict.OK, found)
