"""Shows the log and the chat: as much as a board has room for, or all of it in a dialog."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.present.commands import OpenLog
from kitchen_tui.present.log import Log, Note
from kitchen_tui.text import sentences, tr, trn
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board.layout import AnyLayout, cut
from kitchen_tui.ui.terminal.board.pieces import ButtonFace, Heading, Lines
from kitchen_tui.ui.terminal.board.target import LOG, Target
from kitchen_tui.ui.terminal.widgets.dialogs import TabbedDialog
from kitchen_tui.ui.terminal.widgets.page import Prose
from kitchen_tui.ui.terminal.wrapping import wrap

Rows = tuple[tuple[str, str], ...]

TONES = {"plain": "text", "good": "good", "alarm": "alarm", "chat": "accent"}
CHAT = "chat"  # the dialog's other page


def log_and_chat(layout: AnyLayout, region: Region) -> None:
    """As panels of their own, in a large window. The chat has one once somebody has spoken."""
    log = layout.state.log
    notes, unread = list(log.notes), log.unread
    if log.chat and region.height >= 8:
        said = _newest(layout, list(log.chat), region.width, region.height // 2 - 1)
        region, below = cut(region, region.height - len(said) - 2, gap=1)
        top, below = cut(below, 1)
        # Translators: counts chat messages.
        new = trn("{count} new", "{count} new", unread) if unread else ""
        layout.add(top, Heading(tr("Chat").upper(), new))
        layout.add(below, Lines(said))
        notes = log.without_chat()
    top, region = cut(region, 1)
    layout.add(opener(layout, top), Heading(tr("Log").upper()))
    layout.add(region, Lines(_newest(layout, notes, *region.size)))


def opener(layout: AnyLayout, region: Region) -> Region:
    """A small button for the whole log, at the top right. Returns what is left beside it."""
    if layout.touch or not region.height:  # a thumb has a large one
        return region
    unread = layout.state.log.unread
    face = ButtonFace(f"{tr('Log')} (M)", "muted")
    if unread:
        # Translators: counts chat messages.
        words = trn("{count} unread", "{count} unread", unread)
        face = ButtonFace(f"{words} (M)", "accent")
    region, box = region.split_vertical(-cell_len(face.label) - 2)
    layout.add_item(
        LOG, box._replace(height=1), Target("open", face, OpenLog(), tr("Open the log and the chat"))
    )
    return region.shrink((0, 1, 0, 0))


def last_round(layout: AnyLayout, width: int, rows: int) -> Rows:
    """The newest notes. Turns share lines if every rival's would not be seen otherwise."""
    notes, scene = list(layout.state.log.notes), layout.scene
    rivals = [index for index, note in enumerate(notes) if note.seat not in (None, scene.you)]
    wanted = notes[min(rivals[1 - len(scene.names) :], default=-1) :][-2 * len(scene.names) :]

    def fits(shown: Sequence[Note]) -> bool:
        return len(_newest(layout, shown, width, rows + 1)) <= rows

    if not fits(wanted):
        tails = (_run_together(wanted[start:]) for start in range(len(wanted)))
        notes = next(filter(fits, tails), notes)
    return _newest(layout, notes, width, rows)


def _run_together(notes: Sequence[Note]) -> list[Note]:
    joined = []
    for is_turn, group in groupby(notes, lambda note: note.seat is not None):
        run = list(group)
        joined += [Note(sentences(*(note.text for note in run)))] if is_turn and run[1:] else run
    return joined


def _newest(layout: AnyLayout, notes: Sequence[Note], width: int, rows: int) -> Rows:
    """Those that fit, the very newest last."""
    lines: list[tuple[str, str]] = []
    for age, note in enumerate(reversed(notes)):
        if len(lines) >= rows:
            break
        role = "muted" if age and note.tone == "plain" else TONES[note.tone]
        lines[:0] = [(line, role) for line in wrap(layout.theme.spell(note.line), width, rows - len(lines))]
    return tuple(lines)


class LogDialog(TabbedDialog):
    """It opens at the newest line, on the chat if some is unread, and keeps up while it is open."""

    BINDINGS = [*keys.LOG]

    def __init__(self, log: Log, footnotes: Callable[[], Sequence[str]]) -> None:
        super().__init__(tr("What happened"), Prose(id="page"), CHAT if log.unread else LOG)
        self._log, self._footnotes = log, footnotes

    def tabs(self) -> dict[str, str]:
        unread = self._log.unread
        chat = trn("Chat ({count} new)", "Chat ({count} new)", unread) if unread else tr("Chat")
        return {LOG: tr("Log"), CHAT: chat}

    def update_widgets(self) -> None:
        log = self._log
        if self.page == CHAT:
            log.unread = 0
            notes = [*log.chat] or [Note(tr("Nobody has said anything."))]
        else:
            notes = log.without_chat()
            notes += [Note(line, "chat") for line in self._footnotes()]
        super().update_widgets()
        self.query_one("#page", Prose).show(*((note.line, TONES[note.tone]) for note in notes))
        if self._scroller.is_vertical_scroll_end:  # someone who has scrolled up is left to read
            self._scroller.scroll_end(animate=False)

    def open_page(self, page: str) -> None:
        super().open_page(page)
        self._scroller.scroll_end(animate=False)
