"""Addresses: this machine's own, and the ones that people type."""

import contextlib
import ipaddress
import os
import re
import socket
from asyncio import BaseTransport
from collections.abc import Iterable
from dataclasses import dataclass

from net.errors import NetError
from net.text import clean
from net.words import tr

# Names are the last resort, for adapters that pose as a cable. No list of them can be complete.
_VPN_NAMES = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|mullvad"
    r"|anyconnect|pangp|fortinet|juniper|private internet access|cloudflare",
    re.I,
)
_VIRTUAL_NAMES = re.compile(r"^(docker|br-|virbr|veth|vmnet|vbox|lx[cd]br|cni|podman)|virtual|vmware", re.I)
_WINDOWS_HOTSPOT = re.compile(r"Wi-Fi Direct|Hosted Network", re.I)
_CARRIER_RANGE = ipaddress.IPv4Network("100.64.0.0/10")  # mesh VPNs borrow it, since no home router does
_HOME_RANGE = ipaddress.IPv4Network("192.168.0.0/16")
_ANY_ROUTED_ADDRESS = ("192.0.2.1", 9)  # reserved for examples, and never sent to

RECHECK_TIME = 2.0  # between looks at this machine's networks


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of this machine, and the signs of what kind of network it is on."""

    name: str
    address: ipaddress.IPv4Interface
    is_connected: bool = True
    has_default_route: bool = False
    is_tunnel: bool = False  # the system says that it is neither Wi-Fi nor a cable

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def is_vpn(self) -> bool:
        has_no_room_for_guests = self.address.network.num_addresses <= 4
        return (
            self.is_tunnel
            or has_no_room_for_guests
            or self.address.ip in _CARRIER_RANGE
            or _VPN_NAMES.search(self.name) is not None
        )

    @property
    def is_virtual(self) -> bool:
        """Whether it leads only to containers and virtual machines."""
        # Windows's hotspot has a virtual name. So has Hyper-V's external switch, the machine's real way out.
        if _WINDOWS_HOTSPOT.search(self.name) or self.has_default_route:
            return False
        return _VIRTUAL_NAMES.search(self.name) is not None

    @property
    def is_lan(self) -> bool:
        """Whether it looks like ordinary Wi-Fi or a cable, with an address from a router."""
        return self.is_connected and not (self.is_vpn or self.is_virtual or self.address.is_link_local)

    @property
    def is_from_a_home_router(self) -> bool:
        """A network's first address is the router's own, so a machine that has it made that network."""
        is_first = self.address.ip == self.address.network.network_address + 1
        return self.address.ip in _HOME_RANGE and not is_first


def all_interfaces() -> list[Interface]:
    """Every IPv4 address but loopback, with the one that other players most likely reach first."""
    import ifaddr
    import psutil

    # ifaddr has Windows's descriptions of adapters. psutil knows what is plugged in, and what kind it is.
    unplugged = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    tunnels = _tunnel_ips()
    default = _default_route_ip()
    return likeliest_first(
        Interface(
            adapter.nice_name,
            ipaddress.IPv4Interface((ip.ip, ip.network_prefix)),
            is_connected=ip.nice_name not in unplugged,
            has_default_route=ip.ip == default,
            is_tunnel=ip.ip in tunnels,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    )


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    """The default route counts least, because a VPN that shows no other sign often has it."""
    return sorted(
        found,
        key=lambda interface: (
            not interface.is_connected,
            interface.is_virtual,
            interface.address.is_link_local,
            interface.is_vpn,
            not interface.is_from_a_home_router,
            not interface.has_default_route,
        ),
    )


def _tunnel_ips() -> set[str]:
    """The addresses on adapters that lack what Wi-Fi and cables have: a hardware address, and broadcast."""
    import psutil

    adapters = psutil.net_if_addrs()
    all_flags = {name: stats.flags for name, stats in psutil.net_if_stats().items()}  # Windows has none
    found = set()
    for label, addresses in adapters.items():
        name = label.partition(":")[0]  # on Linux, eth0:1 is a second address on eth0
        hardware = [it.address for it in adapters.get(name, []) if it.family == psutil.AF_LINK]
        has_hardware = any(address.strip("0:-") for address in hardware)
        flags = all_flags.get(name)
        cannot_broadcast = bool(flags and "broadcast" not in flags)
        is_linux_tap = os.access(f"/sys/class/net/{name}/tun_flags", os.F_OK)  # it imitates both
        if not has_hardware or cannot_broadcast or is_linux_tap:
            found |= {it.address for it in addresses}
    return found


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
            tr(
                '"{typed}" is not an IP address. Give --bind or KITCHEN_BIND one like 192.168.1.20.',
                typed=clean(bind, 60),
            ),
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
