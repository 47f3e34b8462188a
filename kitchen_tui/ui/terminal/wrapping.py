"""Breaking text into lines, by cells. Chinese has no spaces, and may break between any two letters."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # with Japanese kana, which break in the same way
_OPENING, _CLOSING = "（「『《“", "，。、；：！？）」』》”"  # no line ends with one, or starts with the other
_WORD = rf"[{_OPENING}]*(?:[{_IDEOGRAPHS}]|[^ {_IDEOGRAPHS}，。、；：！？]+)[{_CLOSING}]* *|[^ ] *| +"
_ASCII_WORD = "[^ ]+ *| +"  # the same for ASCII, and far quicker to compile


@lru_cache(1024)
def wrap(text: str, width: int, rows: int) -> tuple[str, ...]:
    """Break text into at most `rows` lines. The last keeps the overflow, for whoever draws it to cut."""
    lines = [line for paragraph in text.split("\n") for line in _lines(paragraph, max(width, 2))]
    if len(lines) > rows > 0:
        lines[rows - 1 :] = ["".join(lines[rows - 1 :])]
    return tuple(line.strip() for line in lines[: max(rows, 0)])


def has_ideographs(text: str) -> bool:
    return not text.isascii() and re.search(f"[{_IDEOGRAPHS}]", text) is not None


def rows_needed(text: str, width: int) -> int:
    return len(wrap(text, width, len(text) + 1))


def longest_word(text: str) -> int:
    """The cells that a line needs if no word is to be broken."""
    return max((cell_len(word.strip()) for word in _words(text)), default=0)


def _words(text: str) -> list[str]:
    return re.findall(_ASCII_WORD if text.isascii() else _WORD, text)


def _lines(paragraph: str, width: int) -> list[str]:
    """Each keeps the space that ended it, so that they can be joined again."""
    lines = [""]
    for word in _words(f"{paragraph} "):
        letters = word.rstrip(" ")
        if not letters or cell_len(lines[-1] + letters) <= width:
            lines[-1] += word
            continue
        if not lines[-1]:
            lines.pop()
        lines += chop_cells(letters, width)
        lines[-1] += word[len(letters) :]
    return lines
