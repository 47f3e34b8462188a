"""How things are drawn on this terminal. Every widget reads it as `app.ui_theme`."""

import locale
import os
import re
import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from kitchen_tui.text import ENGLISH
from kitchen_tui.ui.ascii import says_utf8, to_ascii
from kitchen_tui.ui.cell_widths import count_spacing_marks

count_spacing_marks()  # before anything is measured for a screen

Depth = Literal["full", "256", "16", "none"]
Role = str | int  # a field of the palette, or the seat whose colour is meant
Align = Literal["left", "center", "right"]


class Palette(NamedTuple):
    """Colours by role, as rich spells them."""

    background: str
    surface: str  # bars, dialogs and panels
    line: str  # frames and rules
    card: str
    ink: str  # on a card
    faint_ink: str
    good_ink: str
    tile: str  # the back of a tile or card
    tile_edge: str
    text: str
    muted: str
    accent: str
    cursor: str
    on_bright: str  # on accent, cursor, good or alarm
    good: str
    alarm: str
    seats: tuple[str, ...]

    def of(self, role: Role) -> str:
        return self.seats[role] if isinstance(role, int) else str(getattr(self, role))


DARK = Palette(
    background="#1e1814", surface="#30261f", line="#6b5646",
    card="#f6ead2", ink="#33241a", faint_ink="#75614e", good_ink="#27701f",
    tile="#b5562f", tile_edge="#74351c",
    text="#f3e7d3", muted="#ad9a85", accent="#f5a742", cursor="#ffd866", on_bright="#1e1814",
    good="#93d374", alarm="#ff7a66",
    seats=("#ffb454", "#6cc5e8", "#a5d977", "#f590b8", "#c0a3f5", "#62d6bd"),
)  # fmt: skip
LIGHT = Palette(
    background="#fbf3e4", surface="#efe0c6", line="#b39b7a",
    card="#ffffff", ink="#33241a", faint_ink="#75614e", good_ink="#27701f",
    tile="#d9814f", tile_edge="#a8552b",
    text="#33241a", muted="#705c48", accent="#a8430a", cursor="#1c5a96", on_bright="#ffffff",
    good="#27701f", alarm="#b3261e",
    seats=("#9c4a00", "#14608f", "#3a6b10", "#a82865", "#6a3fb5", "#0b6b5c"),
)  # fmt: skip
# The 256 colours have no dark brown and few creams: rounding gives black, maroon and pink.
DARK_256 = DARK._replace(
    background="#1c1c1c", surface="#303030", line="#626262", card="#ffffd7", ink="#1c1c1c",
    text="#eeeeee", muted="#a8a8a8", tile="#af5f00", tile_edge="#5f0000",
)  # fmt: skip
LIGHT_256 = LIGHT._replace(background="#ffffd7", surface="#ffd7af", text="#262626", ink="#262626")
# Rounding the warm colours to the nearest of 16 merges roles that must differ, so these are chosen by hand.
DARK_16 = Palette(
    background="black", surface="black", line="bright_black",
    card="bright_white", ink="black", faint_ink="black", good_ink="blue",
    tile="red", tile_edge="bright_black",
    text="bright_white", muted="white", accent="yellow", cursor="bright_yellow", on_bright="black",
    good="bright_green", alarm="bright_red",
    seats=("bright_yellow", "bright_cyan", "bright_green", "bright_magenta", "white", "cyan"),
)  # fmt: skip
LIGHT_16 = Palette(
    background="bright_white", surface="bright_white", line="bright_black",
    card="white", ink="black", faint_ink="black", good_ink="blue",
    tile="red", tile_edge="bright_black",
    text="black", muted="bright_black", accent="red", cursor="blue", on_bright="bright_white",
    good="blue", alarm="red",
    seats=("red", "blue", "magenta", "black", "bright_black", "bright_blue"),
)  # fmt: skip
NO_COLOR = Palette._make([*["default"] * (len(Palette._fields) - 1), ("default",) * 6])
PALETTES = {
    "full": (LIGHT, DARK),
    "256": (LIGHT_256, DARK_256),
    "16": (LIGHT_16, DARK_16),
    "none": (NO_COLOR,) * 2,
}


class Box(NamedTuple):
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    across: str
    down: str


class Glyphs(NamedTuple):
    """Each is one cell wide."""

    pointer: str = "▸"
    tick: str = "✓"
    cross: str = "✗"
    dot: str = "·"
    bullet: str = "●"
    hollow: str = "○"
    star: str = "★"
    more: str = "…"
    left: str = "◂"
    right: str = "▸"
    up: str = "▲"
    down: str = "▼"
    upper: str = "▀"
    lower: str = "▄"
    shade: str = "▒"
    box: Box = Box(*"╭╮╰╯─│")
    bold_box: Box = Box(*"╔╗╚╝═║")


UNICODE = Glyphs()
ASCII = Glyphs._make([*'>+x-*o*~<>^v"_:', Box(*"++++-|"), Box(*"####=#")])
_EMOJI_EXTRAS = re.compile("\u200d[\u2600-\u27bf\U0001f300-\U0001faff]?|[\ufe0f\U0001f3fb-\U0001f3ff]")
_style = lru_cache(512)(Style)


@dataclass(frozen=True)
class Theme:
    """A terminal's abilities and a person's preferences, and the colours and glyphs that follow."""

    dark: bool = True
    depth: Depth = "full"
    ascii: bool = False
    motion: bool = True
    hints: bool = False  # a board may point out a good move
    touch: bool = False  # words say "tap", and name no keys
    language: str = ENGLISH  # so that nothing that was painted in another is used again

    @property
    def colors(self) -> Palette:
        light, dark = PALETTES[self.depth]
        return dark if self.dark else light

    @property
    def glyphs(self) -> Glyphs:
        return ASCII if self.ascii else UNICODE

    @property
    def solid(self) -> bool:
        """Whether blocks of colour can stand in for frames."""
        return self.depth != "none" and not self.ascii

    def icon(self, emoji: str) -> str:
        return "" if self.ascii else emoji

    def style(self, role: Role = "text", on: Role = "background", *, bold: bool = False) -> Style:
        """One role's colour on another's: `theme.style("ink", on="card")`."""
        return _style(color=self.colors.of(role), bgcolor=self.colors.of(on), bold=bold or None)

    def badge(self, role: Role = "cursor") -> Style:
        """Bold text on a bright role. It stands out without colour too."""
        if self.depth == "none":
            return Style(reverse=True, bold=True)
        # Many 16-colour terminals draw bold black as grey.
        return self.style("on_bright", on=role, bold=self.depth != "16")

    def fit(self, text: str, cells: int, align: Align = "left") -> str:
        """The text, spelt for this terminal, and padded or cut to exactly `cells` cells."""
        text = self.spell(text)
        spare = cells - cell_len(text)
        if spare < 0:
            return set_cell_size(text, cells - 1) + self.glyphs.more if cells > 0 else ""
        before = {"left": 0, "center": spare // 2, "right": spare}[align]
        return " " * before + text + " " * (spare - before)

    def spell(self, text: str) -> str:
        """Text as this terminal can show it. In ASCII mode it may be longer or shorter than it was."""
        if text.isascii():
            return text
        text = plain_emoji(text)
        return to_ascii(text) if self.ascii else text

    def width(self, text: str) -> int:
        """The cells that the text takes once it is spelt for this terminal."""
        return cell_len(self.spell(text))


def plain_emoji(text: str) -> str:
    """Terminals disagree on how wide joined and tinted emoji are, so only the first of the parts is drawn."""
    return _EMOJI_EXTRAS.sub("", text)


def locale_is_utf8() -> bool:
    if sys.platform == "win32":
        return True
    if sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8":
        import psutil

        # Python sets this itself in place of a locale that is C or is not installed (PEP 538).
        # psutil sees what the process was given.
        return says_utf8(psutil.Process().environ())
    return says_utf8(os.environ) or locale.getencoding().lower().replace("-", "") == "utf8"
