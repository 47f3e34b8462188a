"""Finds every message in Kitchen's source and in its built-in decks.

Babel's own extractor cannot take two messages from one call, as `tr_for` has, or see into an f-string.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from kitchen_tui import builtin, games
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.words import TYPED_WORDS
from kitchen_tui.text.catalogue import Key, placeholders

ROOT = Path(__file__).parents[2]
COMMENT = "# Translators:"
# Which arguments of each function are messages or contexts.
SAYING = {"tr": slice(0, 1), "trn": slice(0, 2), "trc": slice(0, 2), "tr_for": slice(1, 3)}
MARKING = {"mark": slice(0, 1), "markc": slice(0, 2), "mark_words": slice(0, 1)}
ABOUT_TYPED_WORDS = "Give one or more, with commas between. Kitchen suggests the first."


@dataclass
class Uses:
    files: set[str] = field(default_factory=set)
    comments: set[str] = field(default_factory=set)


class Source:
    """The messages of some Python files, and the calls whose messages cannot be translated."""

    def __init__(self, files):
        self.messages = defaultdict(Uses)
        self.faults = []
        trees = {name: ast.parse(text) for name, text in files.items()}
        self._unmarked = _unmarked_constants(trees.values())
        for name, tree in trees.items():
            self._file, self._lines = name, files[name].splitlines()
            self._visit(tree, comment="")

    def _visit(self, node, comment):
        """A comment is for every message in the statement, call or entry that it stands above."""
        if isinstance(node, ast.stmt | ast.expr):
            comment = self._comment_above(node.lineno) or comment
        if isinstance(node, ast.Call) and _called(node) in SAYING | MARKING:
            self._read(node, comment)
        for child in ast.iter_child_nodes(node):
            self._visit(child, comment)

    def _comment_above(self, line):
        above = []
        for text in map(str.strip, reversed(self._lines[: line - 1])):
            if not text.startswith("#"):
                break
            above.insert(0, text.removeprefix(COMMENT).removeprefix("#").strip())
            if text.startswith(COMMENT):
                return " ".join(above)
        return ""

    def _read(self, call, comment):
        function = _called(call)
        arguments = call.args[(SAYING | MARKING)[function]]
        if not all(map(_is_literal, arguments)):
            if function != "tr" and function != "trc":
                self._fault(call, "needs literals")
            elif not self._may_be_marked(arguments[-1]):
                self._fault(call, "needs a literal or a marked constant")
            return
        for key in _keys(function, [argument.value for argument in arguments]):
            self.messages[key].files.add(self._file)
            if comment:
                self.messages[key].comments.add(comment)
            if function == "mark_words":
                self.messages[key].comments.add(ABOUT_TYPED_WORDS)
            self._check_placeholders(call, key)

    def _may_be_marked(self, message):
        """Where a variable's value came from shows only at run time, in PseudoCatalogue.asked."""
        match message:
            case ast.Subscript(value=table) | ast.Call(func=ast.Attribute(value=table, attr="get")):
                return self._may_be_marked(table)
            case ast.Name(id=name) | ast.Attribute(attr=name):
                return name not in self._unmarked
        return False

    def _check_placeholders(self, call, key):
        wanted = {name for name, _, _ in placeholders(key.message) | placeholders(key.plural)}
        given = {keyword.arg for keyword in call.keywords}
        given |= {"trn": {"count"}, "tr_for": {"name"}}.get(_called(call), set())
        if not all(name.isidentifier() for name in wanted):
            self._fault(call, "has a placeholder that is not a plain name")
        elif _called(call) in SAYING and None not in given and wanted - given:
            self._fault(call, f"is not given {', '.join(sorted(wanted - given))}")

    def _fault(self, call, what):
        self.faults.append(f"{self._file}:{call.lineno}: {_called(call)} {what}")


def _called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _keys(function, texts):
    match function:
        case "trn":
            return [Key(texts[0], plural=texts[1])]
        case "trc" | "markc":
            return [Key(texts[1], context=texts[0])]
        case "mark_words":
            return [Key(texts[0], context=TYPED_WORDS)]
    return [Key(text) for text in texts]


def _unmarked_constants(trees):
    """The names in capitals that no module assigns anything marked to."""
    assigned, marked = set(), set()
    for statement in (statement for tree in trees for statement in tree.body):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                assigned.add(name)
                if any(
                    isinstance(node, ast.Call) and _called(node) in MARKING for node in ast.walk(statement)
                ):
                    marked.add(name)
    return {name for name in assigned - marked if name.isupper()}


def built_in_decks():
    """Each one by its game and id."""
    return {
        (game, name): read_deck(data, name).deck
        for game in games.NAMES
        for name, data in builtin.decks(game).items()
    }


def shown_names(deck):
    """All that a screen may ask a deck's `label` for, with what it is."""
    names = {recipe.name: "A dish." for recipe in deck.recipes}
    names |= {ingredient.name: "A food." for ingredient in getattr(deck, "ingredients", ())}
    for card in getattr(deck, "cards", ()):
        names |= {card.ingredient: "A food.", card.label: "A food.", card.measure: "A measure."}
    for line in (line for recipe in deck.recipes for line in getattr(recipe, "lines", ())):
        names[line.text] = "An amount of a food."
    names |= {card.face: "An amount of a food." for card in getattr(deck, "cards", ())}
    return {name: what for name, what in names.items() if any(map(str.isalpha, name))}


@cache
def kitchen():
    files = sorted(file for package in ("kitchen_tui", "net") for file in (ROOT / package).rglob("*.py"))
    source = Source({file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8") for file in files})
    for (game, deck_id), deck in built_in_decks().items():
        for name, what in shown_names(deck).items():
            uses = source.messages[Key(name, "card")]
            uses.files.add(f"seeds/{game}/{deck_id}.toml")
            uses.comments.add(what)
    return source
