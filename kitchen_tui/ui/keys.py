"""Every shortcut outside the boards. At a board they keep clear of A-F, the digits and X, P, N, V."""

from typing import NamedTuple


class Key(NamedTuple):
    shown: str
    names: tuple[str, ...]  # as Textual spells them


ALL: list[Key] = []


def _key(shown: str, *names: str) -> Key:
    ALL.append(Key(shown, names))
    return ALL[-1]


def _letter(letter: str, *others: str) -> Key:
    return _key(letter, letter, letter.upper(), *others)


HELP = _key("?", "question_mark")
SETTINGS = _letter("s")
QUIT = _letter("q")
CLOSE = _key("q", "q", "Q", "escape")
DONE = _key("enter", "enter", *CLOSE.names, *HELP.names)
CANCEL = _key("esc", "escape")
YES = _letter("y")
NO = _letter("n")

# At home
HOST = _letter("h")
JOIN = _letter("j")
RESUME = _letter("r")
REPLAYS = _letter("v")
NAME = _letter("n")
DIGITS = [_key(digit, digit) for digit in "123456789"]

# At a table
CHAT = _key("/", "slash")
TABLE = _letter("t")
AGAIN = _letter("r")
LOBBY = _letter("l")
SIT = _letter("i")
GO = _letter("g")

# In the lobby
BOT = _letter("b")
DOOR = _letter("o")
PRIVATE = _letter("p")

# In a replay
BACK = _key("left", "left")
FORWARD = _key("right", "right", "space")
START = _key("home", "home", "less_than_sign")
END = _key("end", "end", "greater_than_sign")
WHOSE = _letter("w")
HANDS = _letter("h")

# The app itself binds these two, so that they work whatever is open.
INTERRUPT = "ctrl+c"
URGENT = "ctrl+x"
