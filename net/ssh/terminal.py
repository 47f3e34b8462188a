"""A guest's terminal: what we believe of its description, and what we let through from its keys."""

import codecs
import re
import sys
from collections.abc import Mapping

from net.ssh import limits

# Mouse, focus and paste reports off; wrapping, the cursor and plain text back on.
MODES_OFF = "\x1b[?1000;1002;1003;1004;1006;1015;2004;2026l\x1b[?7;25h\x1b[0m"
ENTER_FULL_SCREEN = "\x1b[?1049h"
LEAVE_FULL_SCREEN = "\x1b[?1049l"

_UTF8 = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}")
# ssh does not pass COLORTERM on unless it is told to, so go by the name too.
_TRUE_COLOUR = re.compile(r"alacritty|contour|foot|ghostty|kitty|wezterm|-direct")
_RESIZE = "\x1b[48;"
_WHOLE_RESIZE = re.compile(r"\x1b\[48;[0-9;:]*t")


def clamp(columns: int, rows: int) -> tuple[int, int]:
    """Zero means that the client does not know."""
    return min(columns or 80, limits.MAX_COLUMNS), min(rows or 24, limits.MAX_ROWS)


def environment(term: str, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """The variables that describe a guest's terminal. Only TERM is in the guest's own words."""
    if term == "unknown" or not _TERM.fullmatch(term):
        term = "xterm"
    locale = sent.get(b"LC_ALL") or sent.get(b"LC_CTYPE") or sent.get(b"LANG") or b"utf8"
    variables = {"TERM": term, "LC_ALL": _UTF8 if b"utf8" in locale.lower().replace(b"-", b"") else "C"}
    if sent.get(b"COLORTERM") in (b"truecolor", b"24bit") or _TRUE_COLOUR.search(term):
        variables["COLORTERM"] = "truecolor"
    if sent.get(b"NO_COLOR"):
        variables["NO_COLOR"] = "1"
    return variables


class KeyFilter:
    """Makes a guest's bytes fit for Textual, however they are split into packets.

    One invalid UTF-8 byte would crash its driver, and it obeys a resize sequence of any size.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._before = ""

    def feed(self, data: bytes) -> bytes:
        # The start of a sequence cannot be held back, for it may be the Escape key: spoil its end.
        text = self._before + _WHOLE_RESIZE.sub("", self._decoder.decode(data))
        text = text.replace(_RESIZE, _RESIZE[:-1] + "?")
        fresh, self._before = text[len(self._before) :], text[1 - len(_RESIZE) :]
        return fresh.encode()
