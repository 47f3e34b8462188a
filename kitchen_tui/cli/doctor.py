"""`kitchen doctor`: why can't they see my table, or I theirs?"""

import asyncio
import textwrap
from collections.abc import Iterator

import click

from kitchen_tui.table.storage.paths import default_bind
from net.addresses import Interface, format_address
from net.client import parse_address
from net.diagnose import Diagnosis, ProbedAddress, diagnose
from net.errors import NetError, local_network_advice
from net.ports import DEFAULT_PORT, DEFAULT_SSH_PORT, DEFAULT_WEB_PORT

Finding = tuple[str, str]  # a mark, and what it marks

_GOOD, _BAD, _NOTE, _STEP = "ok", "!!", "--", "->"
_COLOURS = {_GOOD: "green", _BAD: "red", _NOTE: None, _STEP: "yellow"}

_FIREWALL = (
    "Firewall: on the host's machine, allow Python to accept incoming connections, or open TCP port {port} "
    f"for the game, {DEFAULT_WEB_PORT} for phones, and UDP port 5353 for discovery. On Windows, mark the "
    "network as private."
)
_ISOLATION = (
    "Wi-Fi: guest, hotel and campus networks often keep their clients apart. Move both machines to the "
    "main network, turn off client isolation (or AP isolation) on the router, or share a phone's hotspot."
)
_VPN = "VPN: one on either machine can hide the local network. Turn it off, or allow local traffic in it."


@click.command("doctor")
@click.argument("address", metavar="[HOST]", required=False)
def command(address: str | None) -> None:
    """Find out why a table cannot be seen or joined.

    On a guest's machine, give the HOST[:PORT] in the host's lobby to try that table too.
    """
    diagnosis = asyncio.run(diagnose(default_bind(), parse_address(address) if address else None))
    target = diagnosis.target
    _show("This machine", list(_machine(diagnosis)))
    _show("Discovery", list(_discovery(diagnosis)))
    if target:
        _show(f"The host at {target.hostname}", list(_ports(target)))
    _show("What to do", [(_STEP, step) for step in _steps(diagnosis)], gap=False)
    if target and isinstance(target.table, NetError):
        raise SystemExit(1)


def _show(heading: str, lines: list[Finding], *, gap: bool = True) -> None:
    click.secho(heading, bold=True)
    for mark, text in lines:
        body = "\n      ".join(textwrap.wrap(text, 73, break_on_hyphens=False))
        click.echo(f"  {click.style(mark, fg=_COLOURS[mark])}  {body}")
    if gap:
        click.echo()


def _machine(diagnosis: Diagnosis) -> Iterator[Finding]:
    on_a_lan = any(network.is_lan for network in diagnosis.networks)
    for interface in diagnosis.interfaces:
        yield _describe(interface, on_a_lan=on_a_lan)
    if not diagnosis.networks:
        yield _BAD, "It is not on a network."


def _describe(interface: Interface, *, on_a_lan: bool) -> Finding:
    where = f"{interface.address} on {interface.name}"
    if not interface.is_connected:
        return _NOTE, f"{where} is disconnected, so it is not used."
    if interface.is_vpn:
        return _NOTE, f"{where} looks like a VPN."
    if interface.is_virtual:
        return _NOTE, f"{where} looks like a virtual network, which guests cannot reach."
    if interface.address.is_link_local and on_a_lan:
        return _NOTE, f"{where} is idle, and does no harm."
    if interface.address.is_link_local:
        return _BAD, f"{where} was not given by a router. Reconnect to the network."
    return _GOOD, where


def _discovery(diagnosis: Diagnosis) -> Iterator[Finding]:
    tables, unjoinable, problem = diagnosis.heard
    if problem:
        yield _BAD, problem
    elif not tables and not unjoinable:
        yield _NOTE, "No table was heard."
    for table in tables + unjoinable:
        if table.obstacle:
            yield _BAD, f'"{table.advert.title}" is advertised at {table.address}: {table.obstacle.label}.'
        else:
            yield _GOOD, f'"{table.advert.title}" answers at {table.address}.'


def _ports(target: ProbedAddress) -> Iterator[Finding]:
    if not isinstance(target.table, NetError):
        yield (
            _GOOD,
            f"{'A private' if target.table.private else 'An open'} table answers on port {target.port}.",
        )
    elif target.table.code == "no_answer":
        yield _BAD, f"Port {target.port} does not answer."
    else:
        yield _BAD, str(target.table)
    if target.ssh == "open":
        yield _GOOD, f"SSH answers on port {DEFAULT_SSH_PORT}."
    else:
        yield _NOTE, f"No SSH on port {DEFAULT_SSH_PORT}. Only guests who join with ssh need it."
    if target.web == "open":
        yield _GOOD, f"The browser door answers on port {DEFAULT_WEB_PORT}."
    elif target.web == "silent" and not isinstance(target.table, NetError):
        yield (
            _NOTE,
            f"Port {DEFAULT_WEB_PORT} is silent. For phones to join, the host's firewall must allow it.",
        )
    else:
        yield _NOTE, f"No browser door on port {DEFAULT_WEB_PORT}. Only guests on a phone or browser need it."


def _steps(diagnosis: Diagnosis) -> Iterator[str]:
    target = diagnosis.target
    if target and not isinstance(target.table, NetError):
        yield f"Join with `kitchen join {format_address(target.hostname, target.port)}`."
        listed = {table.advert.table for table in diagnosis.heard.tables}
        if target.table.table not in listed and not diagnosis.heard.problem:
            yield (
                "That table will not show in your list: it is not advertised, or the network or a firewall "
                "blocks multicast (UDP port 5353). Joining by address works all the same."
            )
    elif not diagnosis.networks:
        yield "Connect this machine to the same Wi-Fi or router as the other players."
    elif target and isinstance(target.table, NetError):
        yield from _steps_to_reach(diagnosis, target, target.table)
    else:
        yield from _steps_to_find(diagnosis)


def _steps_to_reach(diagnosis: Diagnosis, target: ProbedAddress, error: NetError) -> Iterator[str]:
    others = [table for table in diagnosis.heard.tables if target.hostname in table.ips]
    unjoinable = [table for table in diagnosis.heard.unjoinable if target.hostname in table.ips]
    if error.code == "no_common_version":
        advice = (t.obstacle.advice for t in unjoinable if t.obstacle and t.port == target.port)
        yield next(advice, str(error))
    elif others:
        yield f"That machine has a table on another port. Join with `kitchen join {others[0].address}`."
    elif error.code == "no_table":
        yield "That machine is there, but refuses the port. Check that its table is still open."
        yield _FIREWALL.format(port=target.port)
    elif error.code != "no_answer":
        yield "Put that right, then run this again."
    elif {target.ssh, target.web} != {"silent"} or unjoinable:
        yield f"That machine is there, so something blocks port {target.port}."
        yield _FIREWALL.format(port=target.port)
    elif diagnosis.is_elsewhere(target.hostname):
        yield f"{target.hostname} is on none of this machine's networks. Put both machines on the same Wi-Fi."
        yield _VPN
    else:
        yield "Check that the host's machine is awake, and that its lobby shows this address."
        yield from _usual_causes(target.port)


def _steps_to_find(diagnosis: Diagnosis) -> Iterator[str]:
    tables, unjoinable, _ = diagnosis.heard
    if unjoinable:
        yield from (f'"{t.advert.title}": {t.obstacle.advice}' for t in unjoinable if t.obstacle)
        return
    if tables:
        yield "Discovery works here. Run `kitchen` and pick a table."
    yield (
        "If a guest cannot see a table, run `kitchen doctor ADDRESS` on the guest's machine, with the "
        "address in the host's lobby."
    )
    if not tables:
        yield from _usual_causes(DEFAULT_PORT)


def _usual_causes(port: int) -> Iterator[str]:
    if permission := local_network_advice():
        yield permission
    yield from (_FIREWALL.format(port=port), _ISOLATION, _VPN)
