"""Addresses: this machine's own, and the ones that people type."""

import ipaddress
import re
from dataclasses import dataclass

from net.errors import NetError
from net.text import clean

_VPN_NAMES = re.compile(r"^(tun|tap|utun|wg|ppp|ipsec|zt)|tailscale|vpn|wireguard|zerotier|nordlynx", re.I)
_VIRTUAL_NAMES = re.compile(r"^(docker|br-|virbr|veth|vmnet|vbox|lx[cd]br|cni|podman)|virtual|vmware", re.I)


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of this machine. Its name is the only hint of what kind of network it is on."""

    name: str
    address: ipaddress.IPv4Interface

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def is_vpn(self) -> bool:
        return _VPN_NAMES.search(self.name) is not None

    @property
    def is_virtual(self) -> bool:
        return _VIRTUAL_NAMES.search(self.name) is not None


def interfaces() -> list[Interface]:
    """Every IPv4 address but loopback, with the one that other players most likely reach first."""
    import ifaddr

    found = [
        Interface(adapter.nice_name, ipaddress.IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    return sorted(found, key=lambda i: (i.is_virtual, i.address.is_link_local, i.is_vpn))


def local_addresses(bind: str | None) -> list[str]:
    """The addresses that a guest could type to reach a table bound to `bind`, best first."""
    if bind is not None and not parse_bind(bind).is_unspecified:
        return [str(parse_bind(bind))]
    found = interfaces()
    real = [interface for interface in found if not interface.is_virtual]
    return [interface.ip for interface in real or found] or ["127.0.0.1"]


def parse_bind(bind: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if bind == "localhost" else bind)
    except ValueError:
        raise NetError(
            "bad_bind",
            f'"{clean(bind, 60)}" is not an IP address. Give --bind or KITCHEN_BIND one like 192.168.1.20.',
        ) from None


def is_loopback(bind: str | None) -> bool:
    try:
        return bind is not None and parse_bind(bind).is_loopback
    except NetError:
        return False


def format_address(hostname: str, port: int) -> str:
    return f"[{hostname}]:{port}" if ":" in hostname else f"{hostname}:{port}"
