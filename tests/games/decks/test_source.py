import codecs
import unicodedata

import pytest

from kitchen_tui import builtin
from tests.support.decks import deck_of, only_problem, problems_of

BAKERY = builtin.decks("rummy")["bakery"].decode()
SAVED = {
    "mark": codecs.BOM_UTF8 + BAKERY.encode(),
    "windows": BAKERY.replace("\n", "\r\n").encode(),
    "old mac": BAKERY.replace("\n", "\r").encode(),
    "notepad": BAKERY.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": codecs.BOM_UTF16_BE + BAKERY.encode("utf-16-be"),
    "utf-16 unmarked": BAKERY.encode("utf-16-le"),
    "utf-32": BAKERY.encode("utf-32"),
    "decomposed": unicodedata.normalize("NFD", BAKERY).encode(),
    "right to left": BAKERY.replace("Flour", "\u202bFlour\u202c\u200f").replace("\n", "\n\u200e").encode(),
    "pasted": BAKERY.replace(" ", "\u00a0").replace("Flour", "Flo\u200bur").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_deck_is_the_same_however_it_was_saved(how):
    assert deck_of(SAVED[how]) == deck_of(BAKERY.encode())


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_a_legacy_encoding_is_refused_with_its_line(encoding):
    problem = only_problem('game = "rummy"\r\nname = "Crêpes"'.encode(encoding))
    assert problem.startswith("Line 2: The file is in a legacy encoding")


def test_a_word_processors_file_is_recognised():
    assert "plain text" in only_problem(rb"{\rtf1\ansi game = }")


@pytest.mark.parametrize(
    "text",
    [
        "# Pancakes\n\n- 1 cup flour\n- 2 eggs\n\n1 cup = 240 ml\n",
        '{\n  "recipe": [\n    {"name": "Toast", "needs": ["Bread", "Egg"]}\n  ]\n}',
        "name,needs\nToast,Bread\n",
        "recipe:\n  - name: Toast\n",
    ],
    ids=["markdown", "json", "csv", "yaml"],
)
def test_another_kind_of_file_is_told_that_it_is_no_deck(text):
    problem = only_problem(text.encode())
    assert problem.startswith("The file is not a deck.")
    assert "kitchen deck new" in problem


MISTYPED = {
    "game = “rummy”": "curly quotes",
    "name = Nana's Baking": "need quotes",
    "My favourite recipes": "start it with #",
    'a = "Scones': "quote mark",
    "b = 1/2": "need quotes",
    "c = 1,5": "comma needs quotes",
    'needs.Brown sugar = "1 cup"': "space or an accent",
    'd = { Crème = "1 cup" }': "space or an accent",
    'e: "Cake"': "colon",
    'f = { Flour = "2 cups" Eggs = 2 }': "comma is missing",
    "g = [Flour, Eggs]": "need quotes",
    "```toml": "pasted",
    "needs.砂糖 = 1": "another alphabet",
    "i = ٢": "need quotes",
    "h =": "missing after",
}


def test_every_mistyped_line_is_listed_with_advice():
    problems = problems_of("\n".join(MISTYPED).encode())
    for number, ((line, advice), problem) in enumerate(zip(MISTYPED.items(), problems, strict=True), 1):
        assert problem.startswith(f"Line {number}: ")
        assert advice in problem
        assert problem.endswith(line)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('recipe = [\n{ name = "A" }\n\n{ name = "B" },\n]', "Line 2: A comma is missing at the end"),
        ('recipe = [\n{ name = "A" },\n', "Line 2: A list needs its closing ]"),
        ("needs = { Egg = 1\n\n[[recipe]]\n", "Line 1: What opens with { on this line"),
        ('recipe = [\n{ name = "A",\n{ name = "B" },\n]', "Line 2: What opens with { on this line"),
        ("needs = {\nEgg = 1\nHam = 2,\n}", "Line 2: A comma or a closing } is missing"),
        ('[[recipe]]\nname = "A"\nname = "B"\n', "Line 3: This repeats a name"),
    ],
)
def test_a_fault_between_lines_is_placed(text, start):
    assert only_problem(text.encode()).startswith(start)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * (256 * 1024 + 1), "256 KB"),
        (b"a = " + b"[" * 100_000, "too large"),
        (b"a = " + b"9" * 100_000, "too large"),
        (b"a." * 100_000 + b"a = 1", "deeper"),
        (b"", "names no game"),
    ],
    ids=["size", "brackets", "digits", "dots", "empty"],
)
def test_what_is_no_deck_is_refused(data, cause):
    assert cause in only_problem(data)
