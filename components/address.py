"""Where the lab can be reached."""

import ipaddress
import socket
from urllib.parse import urlsplit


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


def public_address(host: str, port: int) -> str:
    """For a server on every interface, the address that other devices on the network can use."""
    if host in ("0.0.0.0", "::"):
        from werkzeug.serving import get_interface_ip

        host = get_interface_ip(socket.AF_INET)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
