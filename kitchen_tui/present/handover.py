"""The rows and questions by which a host hands the table over, and a guest takes it."""

from kitchen_tui.present import commands
from kitchen_tui.present.items import Item, Menu, numbered
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import sentences, tr


def heirs(session: TableSession) -> list[Person]:
    """Those to whom this screen can offer the table now."""
    if session.party.machine is None or session.table.offered_to is not None:
        return []
    return [it for it in session.table.people if it.can_host and it.id not in session.party.ids]


def is_asked(session: TableSession) -> bool:
    party = session.party
    return session.table.offered_to in party.ids and not (party.has_answered or session.reconnecting)


def is_asking(session: TableSession) -> bool:
    return session.party.machine is not None and session.table.offered_to is not None


def pressing_rows(session: TableSession) -> list[Item]:
    """For the top of the table menu, while an offer is open."""
    if is_asked(session):
        label = tr("Host the table?")
        return [Item("offer", label, commands.AskToHost(), hint=_offer(session), role="accent")]
    if is_asking(session):
        return [Item("offer", tr("Keep the table here"), commands.WithdrawOffer(), role="accent")]
    return []


def menu_row(session: TableSession) -> list[Item]:
    if not heirs(session):
        return []
    hint = tr("The table goes on from someone else's computer, and this one stays as a guest.")
    return [Item("hand_over", tr("Hand the table over"), commands.OpenHeirs(), hint=hint)]


def _leaving_hint(session: TableSession) -> str:
    has_seat = session.phase == "playing" and not session.watching
    if session.party.is_shared and has_seat:
        return tr("They are asked first. Then everyone here leaves, and bots play on.")
    if session.party.is_shared:
        return tr("They are asked first. Then everyone here leaves.")
    if has_seat:
        return tr("They are asked first. Then you leave, and a bot plays your seat.")
    return tr("They are asked first. Then you leave.")


def offers(session: TableSession, *, leaving: bool) -> list[Item]:
    hint = (
        _leaving_hint(session) if leaving else tr("They are asked first. Their computer will hold the deal.")
    )
    rows = [
        Item(
            f"heir {person.id}",
            tr("Hand the table to {name}", name=person.name),
            commands.OfferTable(person.id, leaving),
            hint=hint,
            role="good",
        )
        for person in heirs(session)
    ]
    return numbered(rows[:9]) + rows[9:]


def heirs_menu(session: TableSession) -> Menu:
    text = tr("Only someone who runs Kitchen on a computer of their own can host.")
    return Menu(tr("Hand the table over"), offers(session, leaving=False), text, out=tr("Cancel"))


def question(session: TableSession) -> Menu:
    no = Item("no", tr("No"), commands.AnswerOffer(False), key="n")
    yes = Item("yes", tr("Yes, host it here"), commands.AnswerOffer(True), key="y")
    return Menu(tr("Host the table?"), [no, yes], sentences(_offer(session), terms(session)), unbidden=True)


def _offer(session: TableSession) -> str:
    table = session.table
    host = table.name_of(table.host)
    if session.party.is_shared:
        return tr(
            "{name} asks {player} to host the table.", name=host, player=table.name_of(table.offered_to)
        )
    return tr("{name} asks you to host the table.", name=host)


def terms(session: TableSession) -> str:
    invite = session.table.invite
    said = [tr("This computer will hold the whole deal, and has to stay on while the others play.")]
    if invite.ssh_port:
        said.append(tr("It will let in guests by SSH."))
    if invite.web_port:
        said.append(tr("It will let in phones, which is not encrypted."))
    return sentences(*said)


def alert(session: TableSession) -> str:
    if is_asking(session):
        return tr(
            "Waiting for {name} to take the table.", name=session.table.name_of(session.table.offered_to)
        )
    if not is_asked(session):
        return ""
    advice = session.how_to_answer(commands.AnswerOffer(True))
    has_no_dialog = session.device.kind == "lines"
    return sentences(_offer(session), terms(session) if has_no_dialog else "", advice)
