"""What the top of a table's screen says: what it is waiting for, and what else is worth knowing."""

from kitchen_tui.present import commands, handover
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import requests, rights
from kitchen_tui.text import all_of, mark, sentences, tr, trn

MOST_NAMES = 2  # more people than this are counted


def alert(session: TableSession) -> str:
    """What is wrong just now, if anything."""
    if session.stopped:
        advice = session.advice(
            commands.AskToLeave(),
            keys=mark("To go home, press {key}."),
            touch=mark("Tap Menu."),
            lines=mark("To stop waiting, type {key}."),
        )
        return sentences(tr("Waiting for the table to be resumed."), advice)
    if session.moving:
        return session.moving
    if session.reconnecting and session.party.is_shared:
        return tr("Connection lost. Reconnecting... Every seat is kept.")
    if session.reconnecting:
        return tr("Connection lost. Reconnecting... Your seat is kept.")
    return sentences(handover.alert(session) or _claims(session) or waiting(session), *session.warnings[-1:])


def _claims(session: TableSession) -> str:
    table = session.table
    if not (table.claimed and rights.may_answer_claims(table)):
        return ""
    advice = session.how_to_answer(requests.AnswerClaim(table.claimed[0], True))
    return sentences(tr("A phone asks for {name}'s seat.", name=table.name_of(table.claimed[0])), advice)


def waiting(session: TableSession) -> str:
    """Whom the table is waiting for, and what can be done about it here. A board tells of a pause itself."""
    table, wait = session.table, session.table.waiting
    names = [table.name_of(person) for person in wait.people] if wait else []
    match wait and wait.reason:
        case "resume":
            return sentences(_not_back(names), _how_to_go_on(session))
        case "away":
            return sentences(_away(names, awaited=True), _how_to_fill_seats(session))
        case "moving":  # it is over before anyone could act
            return ""
        case "dealer":
            return tr("{name}, the dealer, is away. In a minute someone else will deal.", name=all_of(names))
        case "shared" if not session.party.is_shared:
            return tr("Waiting for the players to answer.")
    if session.phase == "playing" and (away := [person.name for person in table.awaited]):
        return sentences(_away(away, awaited=False), _how_to_fill_seats(session))
    return ""


def hold_up(session: TableSession) -> str:
    """The same, but only while the game stands still for someone who is missing."""
    wait = session.table.waiting
    return waiting(session) if wait and wait.reason in ("away", "resume") else ""


def _not_back(names: list[str]) -> str:
    if not 0 < len(names) <= MOST_NAMES:
        return tr("Paused, waiting for the players.")
    return tr("Paused, waiting for {names}.", names=all_of(names))


def _away(names: list[str], *, awaited: bool) -> str:
    if len(names) > MOST_NAMES:
        return trn("{count} player is away.", "{count} players are away.", len(names))
    if awaited:
        return trn(
            "Waiting for {names}, who is away.",
            "Waiting for {names}, who are away.",
            len(names),
            names=all_of(names),
        )
    return trn("{names} is away.", "{names} are away.", len(names), names=all_of(names))


def _how_to_go_on(session: TableSession) -> str:
    if not rights.may_carry_on(session.table, session.phase):
        return (
            tr("{name} can go on without them.", name=session.dealer_name) if _dealer_is_here(session) else ""
        )
    return session.advice(
        commands.CarryOn(),
        keys=mark("Press {key} to go on without them."),
        touch=mark("Tap Carry on to go on without them."),
        lines=mark("Type {key} to go on without them."),
    )


def _how_to_fill_seats(session: TableSession) -> str:
    table = session.table
    absent = [person for person in table.awaited if rights.may_stand_in(table, session.phase, person)]
    if not absent and _dealer_is_here(session):
        return tr("{name} can let a bot stand in.", name=session.dealer_name)
    if not absent:  # the role passes to a player, and not to someone who only watches
        return "" if session.watching else tr("In a minute, a new dealer can let a bot stand in.")
    return session.advice(
        commands.OpenTableMenu(),
        keys=mark("Press {key} for choices."),
        touch=mark("Tap Menu."),
        lines=mark("To let a bot play for them, type {key}."),
        typed=requests.StandIn(absent[0].id),
    )


def _dealer_is_here(session: TableSession) -> bool:
    dealer = session.table.person(session.table.dealer)
    return dealer is not None and not dealer.away


def summing_up(session: TableSession) -> str:
    """For the log, when a game has ended."""
    if session.lesson:
        return ""
    said = []
    if tally := session.tally():
        said.append(tr("{tally}.", tally=tally))
    if not session.is_dealer and session.dealer_name:
        said.append(tr("{name} can deal again.", name=session.dealer_name))
    return sentences(*said)


def asides(session: TableSession) -> list[str]:
    """What else to say, while nothing is wrong."""
    table, said = session.table, []
    if session.phase == "over" and session.tally():
        said.append(session.tally())
    if table.locked:
        said.append(tr("locked"))
    if session.has_stepped_away:
        said.append(tr("stepped away"))
    elif session.watching and not session.party.is_shared:
        said.append(tr("you are watching"))
    elif table.watchers:
        said.append(trn("{count} watching", "{count} watching", len(table.watchers)))
    return said


def tab_title(session: TableSession) -> str:
    """For a tab that may be out of sight. A question that needs no answer does not call for attention."""
    game, scene, view = session.game, session.state.scene, session.state.view
    if not (scene and scene.legal and view) or (view.clocks and not game.wording.is_choice(scene)):
        return game.title
    return f"● {tr('Your turn') if scene.view.turn == scene.seat else tr('Your call')} · {game.title}"
