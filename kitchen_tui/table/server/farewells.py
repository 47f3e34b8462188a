"""What people are told when a table is handed over, or is not."""

import shlex

from kitchen_tui.table.protocol.messages import Bye, Destination, Invite
from kitchen_tui.table.server import describe
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import mark, sentences, tr
from net.addresses import format_address
from net.guests.guest import WEB

_TOO_OLD = mark("{name}'s Kitchen is too old to host this table, or is run by a program.")
_CANNOT_SAVE = mark("{name}'s computer cannot save the game. Its disk may be full.")
_CAUSES = {
    "no": mark("{name} said no."),
    "silent": mark("{name} did not answer in time."),
    "lost": mark("{name} has lost the connection."),
    "guest": mark("{name} does not run Kitchen on a computer of their own."),
    "too_old": _TOO_OLD,
    "newer_format": _CANNOT_SAVE,
    "cannot_save": _CANNOT_SAVE,
    "damaged": _CANNOT_SAVE,
    "unreachable": mark("{name}'s computer cannot be reached from here. Its firewall may be in the way."),
    "same_store": mark("{name} shares this computer's saved games. Stop the table, and they can resume it."),
}


def why_it_stays(cause: str, name: str) -> str:
    """The heir sends only a code, since its own sentence may name its folders."""
    sentence = _CAUSES.get(cause, mark("{name}'s computer could not open a table."))
    return tr(sentence, name=name)


def not_opened(name: str, key: str) -> str:
    return tr(
        "The table has gone to {name}, whose computer has not said that it is open. "
        "If Resume does not open it there, this does: {command}",
        name=name,
        command=f"kitchen host --key {key}",
    )


def left(table: Table, member: Member, heir: Member) -> Bye:
    """For a host who hands the table over in order to leave."""
    said = [tr("{name} hosts the table now.", name=heir.name)]
    if table.phase == "playing" and member in table.roster.seats:
        said.append(tr("A bot is playing for {name} until they return.", name=member.name))
    return Bye("left", sentences(*said))


def moved(table: Table, member: Member, heir: Member, invite: Invite, key: str | None) -> Bye:
    """`key` is given until the heir has said that the table is open."""
    assert invite.port
    address = invite.addresses[0]
    to = Destination(heir.name, invite.addresses, invite.port, is_open=key is None)
    to.key = key if member is heir else None
    if outbox := table.broadcaster.outboxes.get(member):
        to.handled = outbox.handled
    said = [tr("{name} hosts the table now.", name=heir.name)]
    in_browser = (member.identity or "").startswith(WEB)
    if in_browser and invite.web_port:
        link = f"http://{format_address(address, invite.web_port)}/{table.link_secret or ''}"
        known_as = table.transit.identities.get(member.key)  # a ticket or a code may have changed it since
        to.web_url = f"{link}#ticket={table.claims.ticket(known_as or member.identity)}"
    elif describe.is_by_ssh(member) and invite.ssh_port:
        login = (member.asked_as or member.name) + ("+plain" if member.plain else "")
        if invite.ssh_fingerprint:
            said.append(tr("Its SSH fingerprint is {fingerprint}.", fingerprint=invite.ssh_fingerprint))
        command = f"ssh -p {invite.ssh_port} {shlex.quote(f'{login}@{address}')}"
        said.append(tr("To sit down again, run: {command}", command=command))
    elif in_browser or describe.is_by_ssh(member):
        said.append(tr("Ask {name} how to join it.", name=heir.name))
    else:
        command = f"kitchen join {format_address(address, invite.port)}"
        said.append(tr("To sit down again, run: {command}", command=command))
    return Bye("moved", sentences(*said), to=to)
