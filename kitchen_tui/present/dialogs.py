"""What each of a table's dialogs holds. They are worked out again whenever the table changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kitchen_tui.games.options import Settings
from kitchen_tui.games.sharing import Look
from kitchen_tui.present import commands, handover, invitation, lobby, options, people, reactions, settings
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Menu, Question, announcement, confirmation, grouped, numbered
from kitchen_tui.present.replay import opening
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import all_of, sentences, tr
from net.errors import Refusal

MOST_NAMES = 5  # more people than this are counted


@dataclass(frozen=True)
class Rules:
    """A game's rulebook, as this table's options have it."""

    game: str
    settings: Settings


@dataclass(frozen=True)
class Link:
    """What a phone opens, to be shown as a QR code too. None once the host has shut the door."""

    url: str | None


@dataclass(frozen=True)
class WholeLog:
    pass


Dialog = Menu | Question | Rules | Link | WholeLog | opening.LookBack


def describe(session: TableSession, opened: commands.Open, allows: Callable[[Choice], bool]) -> Dialog | None:
    """None if there is nothing to show, or no longer."""
    match opened:
        case commands.OpenTableMenu():
            return _table_menu(session, allows)
        case commands.OpenOptions():
            return Menu(tr("On the menu"), options.game_options(session), out=tr("Done"))
        case commands.OpenAid() if aid := session.game.aid:
            text = sentences(aid.help, tr("Everyone sees who has it."))
            return Menu(aid.title, options.aid_switches(session), text, out=tr("Done"))
        case commands.OpenInvitation():
            return Menu(tr("Invite"), invitation.rows(session), out=tr("Done"), wide=True)
        case commands.OpenQrCode():
            return Link(session.table.invite.web_url)
        case commands.OpenBotLevels():
            return Menu(tr("Add a bot"), people.bot_levels(), out=tr("Cancel"))
        case commands.OpenPerson(person):
            return _person_menu(session, person)
        case commands.OpenHands():
            return _hands_menu(session)
        case commands.OpenRules():
            return Rules(session.table.game, session.table.settings)
        case commands.OpenSettings():
            return settings.settings_menu(session.device)
        case commands.OpenLanguages():
            return settings.languages_menu()
        case commands.OpenLog():
            return WholeLog()
        case commands.OpenReactions():
            return Menu(tr("React"), reactions.rows(session.device), out=tr("Cancel"))
        case commands.OpenReview() | commands.OpenReplay():
            try:
                return opening.at_table(session, is_review=opened == commands.OpenReview())
            except Refusal as refusal:
                return announcement(tr("That did not work"), str(refusal))
        case commands.AskName():
            return _name_question(session)
        case commands.AskSharer():
            return _sharer_question(session)
        case commands.AskToPutAside():
            stop = Item("yes", tr("Stop it for everyone"), requests.ToLobby())
            text = tr("If it is being saved, the host can resume it later.")
            return confirmation(tr("Stop this game?"), text, stop, tr("Play on"))
        case commands.AskToDeal() if lobby.absent(session):
            deal = Item("yes", tr("Deal, and let a bot stand in"), commands.DealWithStandIns())
            return confirmation(tr("Deal now?"), lobby.absence(session), deal, tr("Wait for them"))
        case commands.OpenHeirs():
            return handover.heirs_menu(session)
        case commands.AskToHost():
            return handover.question(session)
        case commands.AskToWait() if session.stopped:
            return replace(_waiting_question(session), unbidden=True)
        case commands.AskToLeave() if session.stopped:
            return _waiting_question(session)
        case commands.AskToLeave():
            return _leaving_question(session)
    return None


def chat_item() -> Item:
    return Item("chat", tr("Chat"), commands.StartChat(), hint=tr("Say something to the table."))


def play_again_item() -> Item:
    hint = tr("Deal the same game again.")
    return Item("play_again", tr("Play again"), commands.PlayAgain(), hint=hint, role="good")


def after_game_items(session: TableSession) -> list[Item]:
    real, lobby_hint = tr("Against two easy bots."), tr("Change the game or its options.")
    real_game = Item("real_game", tr("Play a real game"), commands.PlayRealGame(), hint=real, role="good")
    if session.device.kind == "page":  # its real game is at the table where it waits
        real_game = Item("real_game", tr("Back to the lobby"), commands.PlayRealGame(), role="good")
    return [
        play_again_item(),
        real_game,
        Item("to_lobby", tr("Back to the lobby"), commands.BackToLobby(), hint=lobby_hint),
    ]


def record_item(session: TableSession) -> list[Item]:
    """A page has no home screen, so it offers the record between games."""
    if session.device.kind != "page" or session.phase == "playing" or session.lesson:
        return []
    hint = tr("Wins, the cookbook, and how memory has gone.")
    return [Item("record", tr("Your record"), commands.OpenRecord(), hint=hint)]


def carry_on_item() -> Item:
    return Item("carry_on", tr("Carry on"), commands.CarryOn(), hint=tr("Let the game go on."), role="good")


def _table_menu(session: TableSession, allows: Callable[[Choice], bool]) -> Menu:
    """All that the lobby and the keys offer, for when a board or a thumb has taken their place."""
    touch = session.device.touch
    pause_hint = tr("Stop the clocks and the bots until a player carries on.")
    look_hint = tr("Out of turn, while the others look away.")
    leave_hint = tr("A seat in an unfinished game is kept.")
    pressing = [
        carry_on_item(),
        *people.step_back(session),
        Item("pause", tr("Pause"), commands.Pause(), hint=pause_hint),
        *after_game_items(session),
        opening.review_item(),
        opening.replay_item(),
        Item("choose_hand", tr("Look at a hand"), commands.OpenHands(), hint=look_hint),
    ]
    common = [
        Item("put_aside", tr("Back to the lobby"), commands.AskToPutAside(), hint=tr("Put this game aside.")),
        Item("help", tr("Rules") if touch else tr("Help"), commands.OpenRules(), hint=tr("How to play.")),
        *record_item(session),
        settings.settings_item(),
        Item("leave", tr("Leave the table"), commands.AskToLeave(), hint=leave_hint),
    ]
    if touch:
        pressing.insert(-1, chat_item())
    else:
        common.insert(1, chat_item())
    if session.device.kind == "terminal":  # a page has them in sight
        hint = tr("Everyone sees it beside the name.")
        common.insert(-3, Item("react", tr("React"), commands.OpenReactions(), hint=hint))
    if session.device.kind == "page":
        common.insert(-1, settings.language_item())
    pressing, common = ([it for it in rows if it.choice and allows(it.choice)] for rows in (pressing, common))

    warnings = [
        Item(f"warning {n}", text, hint=text, role="alarm") for n, text in enumerate(session.warnings)
    ]
    warnings += handover.pressing_rows(session) + people.claim_answers(session)
    everyone = [people.person_item(session, person) for person in session.table.people]
    table = [
        *people.add_person(session),
        *people.sit_or_watch(session),
        *people.step_away(session),
        *handover.menu_row(session),
        *people.take_back_dealing(session),
        *people.lock(session),
        *options.any_time(session),
        *invitation.rows(session),
        *_about_this_guest(session),
    ]
    if touch:  # a thumb scrolls, so what it wants most comes first
        rows = grouped(warnings, pressing, common, everyone, table)
    else:
        rows = grouped(warnings, pressing, everyone, table, common)
    start = next((f"person {person.id}" for person in session.table.awaited), None)
    if claims := handover.pressing_rows(session) + people.claim_answers(session):
        start = claims[-1].id
    return Menu(tr("The table"), rows, out=tr("Close"), wide=True, start=start)


def _about_this_guest(session: TableSession) -> list[Item]:
    table, rows = session.table, []
    if (fingerprint := table.invite.ssh_fingerprint) and session.device.kind != "page":
        hint = tr("ssh shows it on a first visit.")
        rows.append(Item("fingerprint", tr("Fingerprint"), value=fingerprint, hint=hint))
    if table.rejoin_code:
        hint = tr("It gets your seat back if you drop.")
        rows.append(Item("rejoin", tr("Rejoin code"), value=table.rejoin_code, hint=hint))
    return rows


def _person_menu(session: TableSession, person_id: int) -> Menu | None:
    if (person := session.table.person(person_id)) is None:
        return None
    out = tr("Wait for {name}", name=person.name) if person.away else tr("Do nothing")
    return Menu(person.name, people.person_choices(session, person), out=out, start="close")


def _hands_menu(session: TableSession) -> Menu:
    rows = [
        Item(f"look {person.id}", tr("{name}'s cards", name=person.name), commands.Play(Look(person.seat)))
        for person in session.party.people
        if person.seat is not None
    ]
    return Menu(tr("Whose cards?"), numbered(rows), tr("Others, look away."), out=tr("Cancel"))


def _name_question(session: TableSession) -> Question:
    name = session.table.name_of(session.table.you)
    if session.party.is_shared:
        title, text = tr("{name}'s name", name=name), tr("What shall we call {name}?", name=name)
    else:
        title, text = tr("Your name"), tr("What shall we call you?")
    return Question(title, text, requests.MAX_NAME, name)


def _sharer_question(session: TableSession) -> Question:
    """It offers a name from last time that is not at the table now."""
    present = {person.name for person in session.table.people if not person.away}
    usual = [name for name in Preferences.load().party.split(", ") if name not in present]
    text = tr("Who else plays at this computer?")
    return Question(tr("Add a person"), text, requests.MAX_NAME, next(iter(usual), ""))


def _waiting_question(session: TableSession) -> Menu:
    wait = Item("wait", tr("Wait for it"), commands.Close(), key="w")
    home = Item("home", tr("Go home"), commands.GoHome(), key="h")
    text = sentences(session.stopped, tr("Wait here to sit down again as soon as it is back."))
    return Menu(tr("The table has stopped"), [wait, home], text)


def _leaving_question(session: TableSession) -> Menu | None:
    if session.lesson:
        return None
    playing, others, machine = session.phase == "playing", session.party.elsewhere, session.party.machine
    if machine and (others or playing):
        notes = [leaving_stops_the_table(others)] if others else []
        if playing and machine.options.save and not session.warnings:
            notes.append(tr("The game is saved: choose Resume to carry on."))
        elif playing:
            notes.append(tr("This game is not saved."))
        stop = Item("yes", tr("Stop and leave"), commands.Leave())
        question = confirmation(tr("Stop the table?"), sentences(*notes), stop, tr("Stay"))
        return replace(question, items=[*handover.offers(session, leaving=True), *question.items])
    if playing and not session.watching:
        text = tr("The game is not over. Your seat is kept, and joining again takes it back.")
        if session.party.is_shared:
            text = tr("The game is not over. Everyone's seat is kept, and joining again takes them all back.")
        return confirmation(
            tr("Leave the game?"), text, Item("yes", tr("Leave"), commands.Leave()), tr("Stay")
        )
    return None


def leaving_stops_the_table(others: list[str]) -> str:
    if len(others) > MOST_NAMES:
        return tr("On the host's computer, leaving stops the table for {count} people.", count=len(others))
    return tr("On the host's computer, leaving stops the table for {names}.", names=all_of(others))
