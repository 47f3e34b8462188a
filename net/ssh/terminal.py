"""An SSH guest's terminal: what we believe of its description, and the editing of a typed line."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Mapping

from rich.cells import cell_len

from net.guests.guest import Colours

MAX_LINE = 1000
MAX_LOCALE = 100  # bytes of each variable

# ssh does not pass COLORTERM on unless it is told to, so go by the name too.
_TRUE_COLOUR = re.compile(r"alacritty|contour|foot|ghostty|kitty|wezterm|-direct")
_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")  # an arrow key, a paste mark, a mouse report
# What each erasing key leaves of the line: Backspace in both spellings, Ctrl+W and Ctrl+U.
_ERASES: dict[str, Callable[[str], str]] = {
    **dict.fromkeys("\x08\x7f", lambda line: line[:-1]),
    "\x17": lambda line: line[: line.rstrip().rfind(" ") + 1],
    "\x15": lambda line: "",
}
_INTERRUPT, _END_OF_INPUT = "\x03", "\x04"


def colours(term: str, sent: Mapping[bytes, bytes]) -> Colours:
    if sent.get(b"NO_COLOR"):
        return "none"
    if sent.get(b"COLORTERM") in (b"truecolor", b"24bit") or _TRUE_COLOUR.search(term):
        return "truecolor"
    return "256" if term.endswith("256color") else "standard"


def is_utf8(sent: Mapping[bytes, bytes]) -> bool:
    locale = sent.get(b"LC_ALL") or sent.get(b"LC_CTYPE") or sent.get(b"LANG") or b"utf8"
    return b"utf8" in locale.lower().replace(b"-", b"")


def locale(sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """The variables that name a language. They are the guest's text, and never go into an environment."""
    names = (name for name in (b"LANGUAGE", b"LC_ALL", b"LC_MESSAGES", b"LANG") if name in sent)
    return {name.decode(): sent[name][:MAX_LOCALE].decode("ascii", "replace") for name in names}


class LineEditor:
    """Echoes keys and gathers them into lines, for the door's questions and for the line mode.

    asyncssh's editor redraws the line around all output, which a screen reader would read out again.
    """

    def __init__(self, echo: Callable[[str], None], on_line: Callable[[str | None], None]) -> None:
        """`on_line` gets None for Ctrl+C, and for Ctrl+D on an empty line."""
        self._echo = echo
        self._on_line = on_line
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._line = self._last_key = ""
        self._unechoed: list[str] = []  # gathered, because a packet for each key would keep the table busy

    def feed(self, data: bytes) -> None:
        for key in _SEQUENCE.sub("", self._decoder.decode(data)):
            if self._last_key + key != "\r\n":
                self._press(key)
            self._last_key = key
        if self._unechoed:
            self._echo("".join(self._unechoed))
            self._unechoed.clear()

    def _press(self, key: str) -> None:
        if key in "\r\n":
            self._finish(self._line)
        elif key == _INTERRUPT or (key == _END_OF_INPUT and not self._line):
            self._finish(None)
        elif key in _ERASES:
            kept = _ERASES[key](self._line)
            self._unechoed.append("\b \b" * cell_len(self._line[len(kept) :]))
            self._line = kept
        elif unicodedata.category(key) != "Cc" and len(self._line) < MAX_LINE:
            self._line += key
            self._unechoed.append(key)

    def _finish(self, line: str | None) -> None:
        self._line = ""
        self._unechoed.append("\r\n")
        self._on_line(line)
