"""The rows that say how others get in, and that open and shut the ways in for the host."""

from kitchen_tui.present import commands
from kitchen_tui.present.items import Item
from kitchen_tui.present.session import TableSession
from kitchen_tui.text import sentences, series, tr, trc
from net.addresses import format_address


def unencrypted() -> str:
    return tr("Not encrypted: a snooper on the Wi-Fi could see a phone's hand or take its seat.")


def rows(session: TableSession) -> list[Item]:
    invite = session.table.invite
    if invite.port is None:
        return []
    qr_code = Item("qr_code", tr("Show the QR code"), commands.OpenQrCode(), hint=tr("For a phone to scan."))
    if session.device.kind == "page":  # a phone is not told about commands or SSH
        return [qr_code] if invite.web_url else []
    found = [_address(session, invite.port), _private(session), _ssh(session), _web(session)]
    return [*found, qr_code] if invite.web_url else found


def _address(session: TableSession, port: int) -> Item:
    invite = session.table.invite
    first, *others = invite.addresses or ["HOST"]
    value = f"kitchen join {format_address(first, port)}"
    hint = tr("This table is not listed.")
    if invite.advertised:
        hint = tr("Or they run 'kitchen' and pick this table.")
    if not others:
        return Item("address", tr("Friends type"), value=value, hint=hint)
    if session.party.machine is None or session.device.kind == "lines":
        hint = sentences(hint, tr("Other addresses: {addresses}", addresses=series(others)))
        return Item("address", tr("Friends type"), value=value, hint=hint)
    # The chosen one moves to the front, so choosing the last each time goes round them all.
    hint = tr("If they cannot reach it, choose this to use {address} instead.", address=others[-1])
    return Item("address", tr("Friends type"), commands.PreferAddress(others[-1]), value, hint, switch=True)


def _private(session: TableSession) -> Item:
    machine, on = session.party.machine, None
    if session.table.invite.private:
        on = tr("the code is {code}", code=machine.code) if machine and machine.code else tr("on")
    hint = tr("Only those who hear the code from the host can join a private table.")
    return _switch(session, commands.Switch("private"), tr("Private table"), on, tr("off"), hint)


def _ssh(session: TableSession) -> Item:
    invite, on = session.table.invite, None
    if invite.ssh_port:
        on = f"ssh -p {invite.ssh_port} name@{next(iter(invite.addresses), 'HOST')}"
    hint = tr("Guests with nothing installed can play over ssh, with their own name for 'name'.")
    return _switch(session, commands.Switch("ssh"), tr("SSH door"), on, trc("a door", "closed"), hint)


def _web(session: TableSession) -> Item:
    link = session.table.invite.web_url
    hint = unencrypted() if link else tr("Guests scan a QR code and play in their browser.")
    return _switch(session, commands.Switch("web"), tr("Phones"), link, trc("a door", "closed"), hint)


def _switch(
    session: TableSession, switch: commands.Switch, label: str, on: str | None, off: str, hint: str
) -> Item:
    if session.party.machine is None:
        return Item(switch.what, label, value=on or off, hint=hint)
    if not session.device.touch:
        off = tr("{state} (press {key})", state=off, key=session.device.key_for(switch))
    return Item(switch.what, label, switch, on or off, hint, switch=True)
