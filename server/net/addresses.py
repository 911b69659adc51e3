"""Whose address a connection counts against, and where friends can reach this machine."""

import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil

IpAddress = IPv4Address | IPv6Address

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def parse_ip(text: str) -> IpAddress | None:
    """An address as a socket or a proxy writes it, perhaps with a port."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def limit_key(address: IpAddress | None) -> str:
    """What the per-address limits count: the address, or the /64 that one IPv6 customer has."""
    if isinstance(address, IPv6Address) and int(address) >> 64:
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


class Proxies:
    def __init__(self, trusted: Iterable[str]) -> None:
        self._networks = [ip_network(network, strict=False) for network in trusted]

    def trusts(self, address: IpAddress | None) -> bool:
        return address is not None and any(address in network for network in self._networks)

    def client(self, peer: IpAddress | None, forwarded: Sequence[str]) -> IpAddress | None:
        """The nearest hop that is not a proxy of ours. Hops before it could be forged."""
        hops = ",".join(forwarded).split(",")
        while hops and self.trusts(peer) and (hop := parse_ip(hops.pop())):
            peer = hop
        return peer


def is_loopback(host: str) -> bool:
    address = parse_ip(host)
    return host == "localhost" or (address is not None and address.is_loopback)


def network_host(listening: str) -> str | None:
    """The address at which others reach a hub that listens on this one."""
    address = parse_ip(listening)
    if listening and (address is None or not address.is_unspecified):
        return None if is_loopback(listening) else listening
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(_VIRTUAL), not own.is_private, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ((own := ip_address(entry.address)).is_loopback or own.is_link_local)
    ]
    return min(found, key=lambda candidate: candidate[:2])[2] if found else None


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
