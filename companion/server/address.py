"""The address at which phones on the same network reach this machine."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from companion.web.http.links import is_this_machine_only

_EVERY_ADDRESS = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs: real addresses, but seldom the table's Wi-Fi.
_VIRTUAL = re.compile(
    "^(br-|bridge|cni|lxc|lxd|podman|tap|tun|utun|wg|zt|ipsec|ppp)"
    "|docker|vbox|veth|virbr|virtual|vmnet"
    "|vpn|tunnel|wireguard|wintun|nordlynx|mullvad|proton|tailscale|zerotier|anyconnect",
    re.IGNORECASE,
)
# The likeliest networks come first. The second is the one that an iPhone's hotspot uses.
_HOME_NETWORKS = [
    IPv4Network(net) for net in ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8", "172.16.0.0/12")
]


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(host: str, port: int) -> str:
    """Return the server's URL for a browser on this machine."""
    return http_url("localhost" if host in _EVERY_ADDRESS else host, port)


def network_url(host: str, port: int) -> str | None:
    return next(iter(network_urls(host, port)), None)


def network_urls(host: str, port: int) -> list[str]:
    """Return the URLs at which phones may reach the server, the likeliest first.

    They are looked up each time, since a laptop's address changes with its network.
    """
    if host not in _EVERY_ADDRESS:
        return [] if is_this_machine_only(host) else [http_url(host, port)]
    addresses = rank_addresses(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return [http_url(address, port) for address in addresses]


def named_url(host: str, port: int) -> str | None:
    """Return the server's URL under this machine's .local name, if it has a usable one.

    Unlike an IP address, the name stays the same on another network.
    """
    name = socket.gethostname().partition(".")[0].lower()
    usable = re.fullmatch("[a-z0-9-]+", name) and name != "localhost"
    return http_url(f"{name}.local", port) if usable and host in _EVERY_ADDRESS else None


def rank_addresses(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Return the addresses that may be on the Wi-Fi, best first, from (adapter, IPv4) pairs."""
    real: list[IPv4Address] = []
    virtual: list[IPv4Address] = []
    for name, text in adapters:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            (virtual if _VIRTUAL.search(name) else real).append(address)
    ranked = sorted({*(real or virtual)}, key=lambda a: ([a not in n for n in _HOME_NETWORKS], a))
    return list(map(str, ranked))
