"""The variables that a container's platform sets, whose names meet ours."""

import re
from collections.abc import MutableMapping

_LINK = re.compile(r"(tcp|udp|sctp)://.*")
_LINKED_NAME = re.compile(r"/[\w.-]+/[\w.-]+")


def adapt_variables(environment: MutableMapping[str, str]) -> None:
    """Leave in the `BELOTE_` variables only what an operator meant.

    For a Service named belote, Kubernetes sets `BELOTE_PORT=tcp://10.0.0.11:80`, and for
    belote-metrics, `BELOTE_METRICS_PORT`. Docker's links do the same, and add `BELOTE_NAME`.
    """
    for name, value in list(environment.items()):
        if name.startswith("BELOTE_") and name.endswith("_PORT") and _LINK.fullmatch(value):
            del environment[name]
    if _LINKED_NAME.fullmatch(environment.get("BELOTE_NAME", "")):
        del environment["BELOTE_NAME"]
    # Only the image asks for this: in somebody's shell, PORT is meant for another program.
    hosts_port = environment.get(environment.get("BELOTE_PORT_FROM", ""), "")
    if hosts_port and not environment.get("BELOTE_PORT"):
        environment["BELOTE_PORT"] = hosts_port
