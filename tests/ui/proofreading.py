"""Reads a screen in the made-up language, for English that slipped past and for text that does not fit."""

import re

from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button

from kitchen_tui import games
from kitchen_tui.text import pseudo
from kitchen_tui.ui.terminal.board import Board
from kitchen_tui.ui.terminal.board.canvas import paint
from kitchen_tui.ui.terminal.board.pieces import Banner, ButtonFace, Flash, Heading, Status
from kitchen_tui.ui.terminal.table.lobby import Seat
from kitchen_tui.ui.terminal.table.screen import TableScreen
from kitchen_tui.ui.terminal.widgets.page import Prose

CUT = "…"
NEVER_CUT = (Banner, ButtonFace, Flash, Heading, Status)
NAME = "Åññ"  # so that no name passes for English
OWN_NAMES = {
    "en": "English",
    "es": "Español",
    "de": "Deutsch",
    "fr": "Français",
    "pt": "Português",
    "zh": "简体中文",
}
_NAMES = [*games.BOT_NAMES, *map(str.upper, games.BOT_NAMES), *OWN_NAMES.values()]
_CUT_NAMES = [name[:length] + CUT for name in _NAMES for length in range(2, len(name))]
_CODES_AND_COMMANDS = [r"🌐( [A-Z]{2})+", r"kitchen \w+", "ssh -p", r"(http://|SHA256:)\S*"]
_UNTRANSLATED = re.compile("|".join(_NAMES + _CUT_NAMES + _CODES_AND_COMMANDS))
_SAVED_GAME = re.compile(r"\d{4}-\d\d-\d\d")  # its row lists as many names as fit


def said(message, **arguments):
    return pseudo.translate(message).format(**arguments)


def english_in(text):
    """Words of plain letters. A single letter is a key, or a tile's row."""
    return re.findall(r"[A-Za-z]{2,}", _UNTRANSLATED.sub("", text))


def faults_of_board(board):
    """A food's or a person's name may be cut to fit its card. What tells a player what to do may not."""
    layout, found = board.laid_out, []
    for region, piece in layout.pieces.items():
        text = "\n".join(strip.text for strip in paint(piece, region.size, layout.theme))
        found += [f"English: {word}" for word in english_in(text)]
        if isinstance(piece, NEVER_CUT) and CUT in text:
            found.append(f"cut: {piece}")
    return found


def _is_a_tables_name(widget):
    return (
        widget.id == "title"
        and isinstance(widget.screen, TableScreen)
        and not widget.parent.has_class("alert")
    )


def faults_of_screen(user):
    """Those of the topmost screen, apart from any board on it."""
    screen, found = user.app.screen, []
    for widget, (region, clip) in screen._compositor.visible_widgets.items():
        if isinstance(widget, Board | Screen) or not region.area or _is_a_tables_name(widget):
            continue
        text = "\n".join(strip.text for strip in widget.render_lines(region.reset_offset))
        found += [f"English: {word}" for word in english_in(text)]
        cut = [line for line in text.splitlines() if CUT in line and not _SAVED_GAME.search(line)]
        found += [f"cut: {line}" for line in cut]
        if isinstance(widget, Button | Prose) and not isinstance(widget, Seat):
            scrolls = isinstance(widget.parent, VerticalScroll)
            words = (widget.label if isinstance(widget, Button) else Content.from_text(widget.content)).plain
            shown = text.split() if isinstance(widget, Button) else "".join(text.split())
            if not (scrolls or clip.contains_region(region)) or any(it not in shown for it in words.split()):
                found.append(f"does not fit: {words}")
    return found
