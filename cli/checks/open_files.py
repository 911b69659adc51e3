"""Whether the system lets a hub open enough files: each connection is one."""

import sys
from contextlib import suppress

import psutil

from belote_hub.cli.hosting.running import raise_file_limit
from belote_hub.server.store.findings import Finding, Verdict

_ENOUGH = 16384
"""Below this, a few addresses can take every connection and stay within their limits."""
_FIX = (
    "Set LimitNOFILE=65536 under systemd, --ulimit nofile=65536 under Docker,"
    " or a hard nofile of 65536 in /etc/security/limits.conf."
)


def examine(port: int) -> Finding:
    if sys.platform == "win32":
        return Finding("open files", Verdict.OK, "Windows has no such limit.")
    import resource

    whose, limit = "The running hub", _limit_of_hub(port)
    if limit is None:
        raise_file_limit()
        whose, limit = "A hub started from here", resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if limit == resource.RLIM_INFINITY:
        return Finding("open files", Verdict.OK, f"{whose} may open any number.")
    found = f"{whose} may open {limit:,}, and each connection takes one."
    if limit < _ENOUGH:
        return Finding("open files", Verdict.CHANGE, found, _FIX)
    return Finding("open files", Verdict.OK, found)


def _limit_of_hub(port: int) -> int | None:
    """A service's limit is often not the shell's. Only Linux tells another process's."""
    if sys.platform == "linux":
        with suppress(psutil.Error):
            for each in psutil.net_connections("tcp"):
                if each.pid and each.status == psutil.CONN_LISTEN and port in each.laddr[1:]:
                    process = psutil.Process(each.pid)
                    if "belote" in " ".join(process.cmdline()):
                        return process.rlimit(psutil.RLIMIT_NOFILE)[0]
    return None
