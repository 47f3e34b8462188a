"""From a file's bytes to TOML's tables, with advice where an editor or a typist got in the way."""

import json
import re
from typing import Any

import tomli

from kitchen_tui.games.decks.problems import MAX_BYTES, BadDeck, printable

_MOST_BAD_LINES = 50
_MOST_REREADING = 3 * MAX_BYTES  # each bad line costs another reading of the file
_SAVE_AS_TEXT = "Open it in a text editor and save it as plain text, with the encoding UTF-8."
_START_ANEW = "Run `kitchen deck new` to get a deck file, and copy your recipes into that."
IMPORT_IT = "If it holds recipes, `kitchen deck import GAME FILE SOURCE...` makes a deck from them."
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")
_LINE_END = re.compile(r"(?<!\r)\r++\n|\r")  # the look-behind keeps a long run of CRs linear
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
# These come along with text from the web, and from editors that write right to left.
_NO_WIDTH = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TOML_LINE = re.compile(r"""^[ \t]*+(?:\[\[[\w "']+\]\]|(?:\{ *)?[\w."'-]++ *=|needs\.)""", re.MULTILINE)
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
# tomli needs quadratic time and memory for a key like a.b.c.d...
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{30}}")

# What a line may look like once its strings are emptied, and the advice for it. The first match wins.
_ADVICE = (
    (r"^\s*```", "This line came along when the deck was pasted. Take it out."),
    (r"[“”„‘’«»]", 'This line has curly quotes. Type straight ones ("), and turn off smart quotes.'),
    (r"""^(?:[^"]|"")*+\"""", 'A quote mark (") is missing.'),
    (r"^(?!\s*[\[\]{}\"])[^=:]*$", "If this line is a note, start it with #. If not, it needs an = sign."),
    (r"^[^=]*:", "Write = in place of the colon."),
    (r"=\s*(?:$|[,}])", "Something is missing after the = sign."),
    (r"=\s*\d+,\d+\s*(?:$|[,}])", 'An amount with a comma needs quotes, like "1,5".'),
    (
        r"(?:^|[{,.])\s*[\w']*(?:\w +\w|[^\x00-\x7f]|')[\w ']*=",
        "A name with a space or an accent, or in another alphabet, needs quotes before the = sign, "
        'like needs."Brown sugar" = "1 cup".',
    ),
    (r'(?:""|=\s*\d+\s|[\]}])\s*(?:""|\w+\s*=|\{)', "A comma is missing between two items."),
    (r"\[[^\]{]*\}", "A list needs its closing ] here."),
    (
        r"""=\s*+(?!["\[{]|[0-9.]+\s*(?:$|[,}]))|=\s*\[(?:\s*""\s*,)*\s*[^\s"\]{]""",
        'Words and fractions need quotes, like "Pancakes" or "1/2 cup".',
    ),
)


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadDeck(f"The file is larger than {MAX_BYTES // 1024} KB, which is the limit for a deck.")
    if data.startswith(_DOCUMENTS):
        raise BadDeck(
            f"The file is a word processor's document or a spreadsheet, "
            f"and a deck is plain text. {_START_ANEW}"
        )
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start].decode(error.encoding, "replace") + ".").splitlines())
        raise BadDeck(
            f"Line {line}: The file is in a legacy encoding, or damaged, so its accents and symbols "
            f"cannot be read for certain. {_SAVE_AS_TEXT}"
        ) from None
    return _NO_WIDTH.sub("", _ODD_SPACES.sub(" ", _LINE_END.sub("\n", text)))


def parse(text: str) -> dict[str, Any]:
    """The file's tables. A decimal stays as it was typed, so that 0.1 is exact and 1.500 can be queried."""
    if _ENDLESS_KEY.search(text):
        raise BadDeck("The file nests things far deeper than a deck does.")
    lines = text.split("\n")
    problems: dict[int, str] = {}
    for _ in range(min(_MOST_BAD_LINES, _MOST_REREADING // (len(text) + 1))):
        try:
            table = tomli.loads("\n".join(lines), parse_float=str)
        except tomli.TOMLDecodeError as error:
            if not problems and not _TOML_LINE.search(text):
                raise BadDeck(
                    "The file is not a deck. A deck is written in TOML, not as Markdown, JSON, CSV or "
                    f"free text. {_START_ANEW} {IMPORT_IT}"
                ) from None
            number, advice, alone = _diagnose(lines, error)
            problems.setdefault(number, f"{advice}\n{printable(lines[number - 1].strip()[:160])}")
            if not alone:
                break
            lines[number - 1] = ""
        except (RecursionError, ValueError):
            raise BadDeck("The file has a number or a nest of brackets too large for a deck.") from None
        else:
            if not problems:
                return table
            break
    raise BadDeck(*(f"Line {number}: {problem}" for number, problem in sorted(problems.items())))


def _diagnose(lines: list[str], error: tomli.TOMLDecodeError) -> tuple[int, str, bool]:
    """The line at fault, what to do, and whether the file can be read on without that line."""
    # tomli has no error codes, so its messages are matched, and tests hold their wording.
    reason, at_end = error.msg, error.pos >= len(error.doc)
    before = _line_before(lines, error.lineno + at_end)
    number = before if at_end else error.lineno
    line, previous = _bare(lines[number - 1]), _bare(lines[before - 1])
    if reason.startswith(("Cannot", "Duplicate")):
        advice = "This repeats a name that is already set. Each new recipe needs its own [[recipe]] line"
        return number, f"{advice}, or its own {{ }} in a list of recipes.", False
    if not _reads_alone(lines[number - 1]):
        whole = line.count("{") == line.count("}") and ("}" in line or line.count("[") == line.count("]"))
        for pattern, advice in _ADVICE:
            if re.search(pattern, line):
                return number, advice, whole
    elif previous.count("{") > previous.count("}"):
        return before, "What opens with { on this line needs its closing }.", False
    elif reason == "Unclosed inline table":
        return before, "A comma or a closing } is missing at the end of this line.", False
    elif reason == "Unclosed array" and not at_end and line.lstrip().startswith(("{", '"')):
        return before, "A comma is missing at the end of this line.", True
    elif reason in ("Unclosed array", "Invalid value"):
        return before, "A list needs its closing ] after this line.", False
    return number, f"This is not in the deck format, TOML ({printable(reason[:80]).lower()}).", False


def _bare(line: str) -> str:
    """A line's punctuation and bare words: its strings emptied and its comment dropped."""
    return re.sub(r'"(?:[^"\\]|\\.)*+"|(?<!\w)\'[^\']*+\'', '""', line[:500]).partition("#")[0].rstrip()


def _reads_alone(line: str) -> bool:
    for text in (line, f"x = [\n{line}\n]", f"x = {{\n{line}\n}}", f"{line}\n]", f"{line}\n}}"):
        try:
            tomli.loads(text)
        except (RecursionError, ValueError):
            continue
        return True
    return False


def _line_before(lines: list[str], number: int) -> int:
    return next((n for n in range(number - 1, 0, -1) if _bare(lines[n - 1])), 1)
