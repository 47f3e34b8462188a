"""`kitchen serve`: a table with no screen."""

import asyncio
import json
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from kitchen_tui.cli.options import table_options
from kitchen_tui.cli.services import GUEST_SCREENS
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.text import tr
from kitchen_tui.ui.qr import DARK, LIGHT, qr_cells, qr_rows
from net.addresses import format_address

if TYPE_CHECKING:
    from kitchen_tui.table.server.table import Table

_OF_256_COLOURS = {DARK: 16, LIGHT: 231}  # Apple's Terminal has no more, and no theme changes these two


@click.command("serve")
@table_options
@click.option("--json", "as_json", is_flag=True, help="Say where the table is as one line of JSON.")
def command(options: TableOptions, as_json: bool) -> None:
    """Host a table with no screen.

    The first person seated is the dealer.
    """
    from net.server import new_server_loop

    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_server_loop) as runner:
        runner.run(_serve(options, as_json))


async def _serve(options: TableOptions, as_json: bool) -> None:
    from kitchen_tui.table.server.listeners import Listeners

    stop = asyncio.Event()
    if sys.platform != "win32":  # there, Ctrl+C cancels this task instead
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # as nohup has it
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    listeners = Listeners(options, None, GUEST_SCREENS)
    await listeners.open()
    try:
        table = listeners.table
        invite, code = table.invitation(), table.code
        click.echo(_listening(table) if as_json else _directions(table))
        while not stop.is_set():
            with suppress(TimeoutError):  # on Windows, Ctrl+C is only noticed when the loop wakes
                await asyncio.wait_for(stop.wait(), 0.5)
            before, invite = invite, table.invitation()
            if table.code != code:
                code, news = table.code, "Someone was removed, so the code has changed."
                click.echo(_listening(table) if as_json else f"{news}\n{_directions(table)}")
            elif invite.addresses != before.addresses and not as_json:
                click.echo(f"This machine's address has changed.\n{_directions(table)}")
    finally:
        await listeners.close()


def _listening(table: "Table") -> str:
    invite = table.invitation()
    listening = {
        "type": "listening",
        "port": invite.port,
        "ssh_port": invite.ssh_port,
        "code": table.code,
        "web_port": invite.web_port,
        "web_url": invite.web_url,
    }
    return json.dumps(listening)


def _directions(table: "Table") -> str:
    invite = table.invitation()
    addresses = invite.addresses or ["127.0.0.1"]
    lines = [f"{table.title} is open for {table.setup.game.title}. Ctrl+C closes it."]
    if invite.advertised:
        lines.append("  Join from the list:  kitchen")
    lines += [f"  Join by address:     kitchen join {format_address(a, invite.port or 0)}" for a in addresses]
    if invite.ssh_port:
        lines += [f"  Join over SSH:       ssh -p {invite.ssh_port} NAME@{a}" for a in addresses]
        lines.append(f"  Its key:             {invite.ssh_fingerprint}")
    if table.code:
        lines.append(f"  The code:            {table.code}")
    if invite.web_url:
        lines.append(f"  Join in a browser:   {invite.web_url}  (not encrypted)")
        if "utf" in sys.stdout.encoding.lower():
            lines += [f"  {row}" for row in _qr_code(invite.web_url)]
        lines += [f"  {line}" for line in _other_links(invite.web_url, addresses[1:])]
    return "\n".join(lines)


def _qr_code(link: str) -> list[str]:
    if not sys.stdout.isatty():  # click takes the colours out
        return list(qr_rows(link))
    return [
        "".join(click.style(it.glyph, fg=_OF_256_COLOURS[it.ink], bg=_OF_256_COLOURS[it.paper]) for it in row)
        for row in qr_cells(link)
    ]


def _other_links(link: str, addresses: list[str]) -> list[str]:
    """The first address is only our best guess at the network that the guests are on."""
    if not addresses:
        return []
    parts = urlsplit(link)
    links = [parts._replace(netloc=format_address(address, parts.port or 80)) for address in addresses]
    return [
        tr("If that link does not open, try this machine's other networks:"),
        *(f"  {other.geturl()}" for other in links),
        tr("To get the QR code for one of them, start again with {flag}.", flag="--bind ADDRESS"),
    ]
