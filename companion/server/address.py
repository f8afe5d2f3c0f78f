"""The address at which phones on the same network reach this machine."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from companion.web.http.links import is_this_machine_only

_EVERY_ADDRESS = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs: real addresses, but seldom the table's Wi-Fi.
_VIRTUAL_STARTS = ("br-", "bridge", "cni", "lxc", "lxd", "podman", "tap", "tun", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("docker", "tailscale", "vbox", "veth", "virbr", "virtual", "vmnet", "vpn")
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(host: str, port: int) -> str:
    """For a browser on this machine."""
    return http_url("localhost" if host in _EVERY_ADDRESS else host, port)


def network_url(host: str, port: int) -> str | None:
    """Looked up each time, since a laptop's address changes with its network."""
    if host not in _EVERY_ADDRESS:
        return None if is_this_machine_only(host) else http_url(host, port)
    address = likeliest(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return address and http_url(address, port)


def named_url(host: str, port: int) -> str | None:
    """By the name that the system itself answers to, if it does. That outlasts a new address."""
    name = socket.gethostname().partition(".")[0].lower()
    usable = re.fullmatch("[a-z0-9-]+", name) and name != "localhost"
    return http_url(f"{name}.local", port) if usable and host in _EVERY_ADDRESS else None


def likeliest(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Of (adapter name, IPv4 address) pairs, the address most likely to be on the Wi-Fi."""
    ranked = []
    for name, text in adapters:
        address, name = IPv4Address(text), name.lower()
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual = name.startswith(_VIRTUAL_STARTS) or any(w in name for w in _VIRTUAL_WORDS)
            ranked.append((virtual, [address not in net for net in _HOME_NETWORKS], text))
    return min(ranked)[-1] if ranked else None
