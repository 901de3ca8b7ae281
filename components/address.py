"""Where the lab can be reached."""

import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

import psutil

from .environment import ROOM

VIRTUAL = re.compile(
    "tun|tap|vpn|ppp|^wg|wireguard|tailscale|^zt|docker|^br|veth|vbox|vir|vm", re.I
)


def is_loopback(address: str) -> bool:
    """Whether this URL can be opened only on the computer that serves it."""
    try:
        host = urlsplit(address).hostname or ""
        if host == "localhost":
            return True
        number = ipaddress.ip_address(host)
    except ValueError:
        return False
    return number.is_loopback or number.is_unspecified


def origins(host: str, port: int) -> list[str]:
    """Those of a server on this host, with the likeliest to reach a room first."""
    hosts = [host]
    if family := {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}.get(host):
        hosts = _own_addresses(family) or ["localhost"]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _own_addresses(family: int) -> list[str]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (bool(VIRTUAL.search(name)), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == family
    ]
    return [str(ip) for _, ip in sorted(found) if not (ip.is_loopback or ip.is_link_local)]


def room_addresses() -> list[str]:
    return os.environ.get(ROOM, "").split()
