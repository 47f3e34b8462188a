"""Addresses: this machine's own, and the ones that people type."""

import contextlib
import ipaddress
import re
import socket
from asyncio import BaseTransport
from dataclasses import dataclass

from net.errors import NetError
from net.text import clean

_VPN_NAMES = re.compile(r"^(tun|tap|utun|wg|ppp|ipsec|zt)|tailscale|vpn|wireguard|zerotier|nordlynx", re.I)
_VIRTUAL_NAMES = re.compile(r"^(docker|br-|virbr|veth|vmnet|vbox|lx[cd]br|cni|podman)|virtual|vmware", re.I)
_ANY_ROUTED_ADDRESS = ("192.0.2.1", 9)  # reserved for examples, and never sent to

RECHECK_TIME = 2.0  # between looks at this machine's networks


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of this machine. Its name is the only hint of what kind of network it is on."""

    name: str
    address: ipaddress.IPv4Interface
    is_connected: bool = True
    has_default_route: bool = False

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def is_vpn(self) -> bool:
        return _VPN_NAMES.search(self.name) is not None

    @property
    def is_virtual(self) -> bool:
        # Hyper-V's external switch has a virtual name, and is the machine's real way out.
        return _VIRTUAL_NAMES.search(self.name) is not None and not self.has_default_route

    @property
    def is_lan(self) -> bool:
        """Whether it looks like ordinary Wi-Fi or a cable, with an address from a router."""
        return self.is_connected and not (self.is_vpn or self.is_virtual or self.address.is_link_local)


def all_interfaces() -> list[Interface]:
    """Every IPv4 address but loopback, with the one that other players most likely reach first."""
    import ifaddr
    import psutil

    # ifaddr has Windows's descriptions of adapters, which give VPNs away. psutil knows what is plugged in.
    unplugged = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    default = _default_route_ip()
    found = [
        Interface(
            adapter.nice_name,
            ipaddress.IPv4Interface((ip.ip, ip.network_prefix)),
            is_connected=ip.nice_name not in unplugged,
            has_default_route=ip.ip == default,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    return sorted(
        found,
        key=lambda i: (
            not i.is_connected,
            i.is_virtual,
            i.address.is_link_local,
            i.is_vpn,
            not i.has_default_route,
        ),
    )


def interfaces() -> list[Interface]:
    """Those of `all_interfaces` that are plugged in."""
    return [interface for interface in all_interfaces() if interface.is_connected]


def _default_route_ip() -> str | None:
    """Connecting a UDP socket sends nothing, but makes the system choose the address to send from."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_ROUTED_ADDRESS)
        return str(probe.getsockname()[0])
    return None


def local_addresses(bind: str | None) -> list[str]:
    """The addresses that a player could type to reach a table bound to `bind`, the likeliest first."""
    if bind is not None and not parse_bind(bind).is_unspecified:
        return [str(parse_bind(bind))]
    found = interfaces()
    real = [interface for interface in found if not interface.is_virtual]
    if any(interface.is_lan for interface in real):  # otherwise 169.254 may be a cable between two laptops
        real = [interface for interface in real if not interface.address.is_link_local]
    return [interface.ip for interface in real or found] or ["127.0.0.1"]


def with_first(preferred: str | None, addresses: list[str]) -> list[str]:
    """The same addresses, with the host's choice in front if the machine still has it."""
    return sorted(addresses, key=lambda address: address != preferred)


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


def peer_address(transport: BaseTransport) -> str:
    peer = transport.get_extra_info("peername") or ("unknown",)  # it may have gone already
    return str(peer[0]).removeprefix("::ffff:")
