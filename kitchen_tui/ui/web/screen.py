"""The whole page of someone who is at a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from kitchen_tui.present import commands, heading
from kitchen_tui.present.items import Item, close_item
from kitchen_tui.present.log import Note
from kitchen_tui.present.session import TableSession
from kitchen_tui.present.table import MAX_TYPED, TablePresenter
from kitchen_tui.present.television import television_of
from kitchen_tui.table.storage.progress import Progress
from kitchen_tui.text import retell, series, tr, trn
from kitchen_tui.ui.web import lobby, reactions, record, sheets, television
from kitchen_tui.ui.web.board import BoardView
from kitchen_tui.ui.web.commands import OpenDetails
from kitchen_tui.ui.web.direction import isolate_names
from kitchen_tui.ui.web.elements import Element, chat_line, element, typed_text
from kitchen_tui.ui.web.sketch import Sketch

LINES_SHOWN = 100  # of the log, and of the chat


@dataclass
class PageState:
    """What the page shows besides the presenter's own data."""

    sheet: commands.Command | None = None  # the details, the record or the chat: not the presenter's dialogs
    remark: str = ""  # a refusal in the lobby
    announcement: str = ""  # what a screen reader says next
    flash: Note | None = None  # news for the top of the board
    flashes: int = 0
    is_paused: bool = False  # as far as a screen reader has been told
    progress: Progress | None = None  # the guest's own, as it was when they last opened their record


def draw(sketch: Sketch, presenter: TablePresenter, state: PageState) -> Element:
    session = presenter.session
    board = tv = None
    if presenter.board and presenter.board.scene:
        board = BoardView(sketch, presenter.board, may_react=presenter.invites_reactions)
        tv = television_of(presenter.board.items(), presenter.board.now()) if session.watching else None
    is_talking = state.sheet == commands.StartChat() or presenter.opened == commands.OpenLog()
    sheet = _sheet(sketch, presenter, state, board)
    covered = "" if sheet else None
    if board:
        kinds = f"board.{session.table.game}.{session.phase}.{'watching' if session.watching else 'seated'}"
        kinds += ".lesson" if session.lesson else ""
        table = element("main", board.panels(), board.latest(), key="board", inert=covered)
        foot = board.foot(_for_latecomer(session))
    else:
        kinds = "lobby"
        table = element("main", lobby.sections(sketch, session), key="lobby", inert=covered)
        foot = lobby.foot(sketch, session, retell(state.remark))
    root = element(
        f"div.page.{kinds}.{'talking' if is_talking else ''}",
        _header(sketch, presenter, state, board),
        table,
        element("footer", foot, key="footer"),
        _talk(sketch, presenter, television.how_to_play(tv) if tv else None, is_open=is_talking),
        television.parts(sketch, tv) if tv else None,
        sheet,
        board.confetti() if board else None,
        element("p.unseen", retell(state.announcement), key="announcement", role="status"),
        key="root",
    )
    return isolate_names(root, [person.name for person in session.table.people])


def _for_latecomer(session: TableSession) -> str:
    me = session.state.me
    is_waiting = me and me.seat is None and me.plays_next and session.phase == "playing"
    return tr("You play in the next game.") if is_waiting else ""


def _header(sketch: Sketch, presenter: TablePresenter, state: PageState, board: BoardView | None) -> Element:
    session = presenter.session
    title = element("h1.unseen" if board else "h1", typed_text(retell(session.table.title)))
    tools = [
        sketch.piece("open talk", _talk_button, presenter.log.unread),
        sketch.piece("sound", _sound_button, session.device.preferences.sound),
    ]
    if session.lesson:
        tools[0] = sketch.item_button("leave", "key", Item("leave", tr("Stop"), commands.Leave()))
    elif not board:
        tools.insert(0, sheets.language_button(sketch, "language"))
    alert = heading.alert(session)
    warning = element("p.alert", alert, key="alert", role="alert") if alert else None
    flash = None
    if board and state.flash:
        flash = element(
            f"p.flash.{state.flash.tone}", state.flash.line, key=f"flash {state.flashes}", aria_hidden="true"
        )
    return element("header", title, board.scores() if board else None, tools, flash, warning, key="header")


def _sound_button(sketch: Sketch, is_on: bool) -> Element:
    item = Item("sound", tr("Mute") if is_on else tr("Unmute"), commands.Prefer("sound", not is_on))
    glyph = element("span.glyph.sound" if is_on else "span.glyph.silence")
    return sketch.item_button("sound", "tool", item, glyph, aria_label=item.label)


def _talk_button(sketch: Sketch, unread: int) -> Element:
    item, name = Item("talk", tr("Chat and log"), commands.StartChat()), tr("Chat and log")
    count = None
    if unread:
        name = series([name, trn("{count} new message", "{count} new messages", unread)])
        count = element("span.count", str(unread))
    return sketch.item_button(
        "open talk", "tool.talk-tool", item, element("span.glyph.speech"), count, aria_label=name
    )


def _sheet(
    sketch: Sketch, presenter: TablePresenter, state: PageState, board: BoardView | None
) -> Element | None:
    if dialog := presenter.dialog():
        return sheets.dialog_sheet(sketch, f"sheet {presenter.opened}", dialog, presenter.answer)
    if state.sheet == commands.OpenRecord():
        return record.sheet(sketch, state.progress)
    if board and state.sheet == OpenDetails():
        # An alert lies over the scores, so a tap on it opens this sheet.
        alert = heading.alert(presenter.session)
        warning = element("p.refusal", alert) if alert else None
        asides = element("p.hint", series(heading.asides(presenter.session)))
        return sheets.sheet(
            sketch, "details", tr("Scores and dishes"), [warning, asides, board.details()], tr("Close")
        )
    return None


def _talk(sketch: Sketch, presenter: TablePresenter, primer: Element | None, *, is_open: bool) -> Element:
    """A large screen always shows it. On a small one it is a sheet."""
    session, board, log = presenter.session, presenter.board, presenter.log
    said_in_game = len(log.notes) - len(log.without_chat())
    notes = [*islice(log.chat, max(len(log.chat) - said_in_game, 0)), *log.notes]
    if board and session.phase == "over":
        notes += [Note(line) for line in board.footnotes()]
    title = element(
        "h2", tr("Chat and log"), key="talk/title", tabindex="-1", data_focus="" if is_open else None
    )
    close = sketch.item_button("talk/close", "key.close", close_item()) if is_open else None
    field = None
    if presenter.allows(commands.StartChat()):
        field = sketch.field("say", tr("Say something"), tr("Send"), MAX_TYPED, presenter.say)
    link = session.table.invite.web_url if session.watching or not board else None
    return element(
        "section.talk",
        element("div.top", title, close),
        lines(sketch, notes),
        primer,
        reactions.buttons(sketch, "talk") if presenter.invites_reactions else None,
        field,
        sheets.qr_code(sketch, link) if link else None,
        key="talk",
        role="dialog" if is_open else None,
        aria_label=tr("Chat and log"),
    )


def lines(sketch: Sketch, notes: Iterable[Note]) -> Element:
    """The newest of the log."""
    return sketch.piece("talk/lines", _lines, [*notes][-LINES_SHOWN:])


def _lines(sketch: Sketch, notes: list[Note]) -> Element:
    shown = []
    for note in notes:
        if note.speaker:
            said = chat_line(note.text)
            shown.append(element("li.chat", element("b", typed_text(note.speaker)), " ", said))
        else:
            shown.append(element(f"li.{note.tone}", note.line))
    body = element("ul", shown) if shown else element("p.empty", tr("Nobody has said anything."))
    return element(
        "div.scroll",
        body,
        key="talk/lines",
        tabindex="0",
        role="group",
        aria_label=tr("Messages"),
        data_follow="",
    )
