"""Whatever the table or the transport says to a person is a catalogue message."""

import ast
import re

import pytest

from tests.text.source import MARKING, ROOT, SAYING

# Each takes a code and then a sentence.
SPEAKING = {"Refusal", "NetError", "Closed", "BadPeer", "Rejected", "Unreachable", "Ending"}
SPEAKING |= {"Notice", "Error", "Bye", "error_message"}
SENTENCE = re.compile(r'"?[A-Z{].* .*[^ ][.?!]')  # SQL ends in " ?"
EXEMPT = (
    "net/web/",  # the page words each of its endings by the code
    "net/ssh/connection.py:__init__",  # these four speak before a client has sent its locale
    "net/ssh/connection.py:begin_auth",
    "net/ssh/connection.py:session_requested",
    "net/ssh/connection.py:connection_requested",
    "net/frames.py:check_request",  # only for JSON
    "net/guests/confine.py",  # these two raise errors that nobody is shown
    "net/guests/process.py",
    "kitchen_tui/table/storage/decks.py:read",  # as in `deck check`
    "kitchen_tui/table/storage/decks.py:_instead_of",
)


def bare_sentences(node, function="", is_said=False):
    """Each literal that is given as a sentence, or that reads like one, with the function it is in."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            function = name
        case ast.Constant(value=str()) | ast.JoinedStr():
            parts = getattr(node, "values", [node])
            words = "".join(it.value if isinstance(it, ast.Constant) else "{}" for it in parts)
            if (is_said and words) or SENTENCE.fullmatch(words):
                yield function, words
            return
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            if name in SAYING | MARKING:
                return
            for place, argument in enumerate([node.func, *node.args, *node.keywords]):
                yield from bare_sentences(argument, function, name in SPEAKING and place == 2)
            return
    for child in ast.iter_child_nodes(node):
        yield from bare_sentences(child, function, is_said and isinstance(node, ast.BinOp | ast.BoolOp))


def test_the_table_and_the_transport_have_no_bare_sentence():
    found = [
        f"{file.relative_to(ROOT).as_posix()}:{function}: {words}"
        for folder in ("kitchen_tui/table", "net")
        for file in (ROOT / folder).rglob("*.py")
        for function, words in bare_sentences(ast.parse(file.read_text(encoding="utf-8")))
    ]
    assert [it for it in found if not it.startswith(EXEMPT)] == []


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ('raise Refusal("locked", "locked")', 1),
        ('tell(messages.Notice("left", f"{name} left"))', 1),
        ('Bye("left", tr("You left.") + " now")', 1),
        ('said = f"{name} left."', 1),
        ('raise Refusal("locked", tr("This table is locked."))', 0),
    ],
)
def test_a_bare_sentence_is_found(code, count):
    assert len(list(bare_sentences(ast.parse(code)))) == count
