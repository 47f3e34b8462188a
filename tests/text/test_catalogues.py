"""Kitchen's own catalogues and rulebooks are complete, and the checks that say so can fail."""

import re

import polib
import pytest

from kitchen_tui import games
from kitchen_tui.text.catalogue import Key
from kitchen_tui.text.languages import catalogue_files
from tests.text import catalogues, source
from tests.text.source import ROOT, Source, Uses

LEFT = Key("{name} left.")
CARDS = Key("{name} has {count} card.", plural="{name} has {count} cards.")
GOOD = {LEFT: "{name} ist weg.", CARDS: ("{name} hat eine Karte.", "{name} hat {count} Karten.")}


def test_every_message_in_the_source_can_be_translated():
    assert source.kitchen().faults == []


def test_no_two_messages_differ_only_in_their_plural():
    """gettext's tools would take them for one."""
    keys = source.kitchen().messages
    assert len({(key.message, key.context) for key in keys}) == len(keys)


def test_every_catalogue_is_complete_and_right():
    """`python -m tests.text.catalogues` brings them up to date."""
    messages = source.kitchen().messages
    assert [
        (code, it) for code, file in catalogue_files().items() for it in catalogues.problems(file, messages)
    ] == []


def outline(rules):
    """What a translation must keep: each section's level, with its numbers and option marks, and the keys."""
    sections = re.split(r"^(?=#)", rules, flags=re.MULTILINE)[1:]
    return [(it.split()[0], sorted(re.findall(r"[CR]?\d+(?:<!--\w+-->)?|`\w+`", it))) for it in sections]


@pytest.mark.parametrize("game", games.NAMES)
def test_each_language_has_the_rulebook_with_the_same_headings_and_numbers(game):
    folder = ROOT / "seeds" / game
    english = outline((folder / "rulebook.md").read_text(encoding="utf-8"))
    found = {file.name: outline(file.read_text(encoding="utf-8")) for file in folder.glob("rulebook.*.md")}
    assert found == {f"rulebook.{code}.md": english for code in catalogue_files()}


def test_an_outline_notices_a_changed_number_or_heading():
    english = outline("# Rules\n\n## End\n\n**C16.** Reach $10<!--target-->.")
    assert outline("# Regeln\n\n## Ende\n\n**C16.** Erreiche 10<!--target--> $.") == english
    assert outline("# Regeln\n\n## Ende\n\n**C16.** Erreiche 10 $.") != english
    assert outline("# Regeln\n\n**C16.** Erreiche 10<!--target--> $.") != english


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({}, None),
        ({LEFT: ""}, "missing"),
        ({CARDS: ("{name} hat eine Karte.", "")}, "missing"),
        ({Key("Gone."): "Weg."}, "stale"),
        ({LEFT: "{Name} ist weg."}, "wrong placeholder"),
        ({LEFT: "Jemand ist weg."}, "wrong placeholder"),
        ({LEFT: "{name ist weg."}, "wrong placeholder"),
        ({CARDS: ("{name} hat eine Karte.", "{name} hat Karten.")}, "wrong placeholder"),
        ({CARDS: ("Eine Karte.", "{name} hat {count} Karten.")}, "wrong placeholder"),
        ({CARDS: ("{name} hat {count} Karten.",)}, "wrong plural forms"),
    ],
)
def test_a_bad_translation_is_found(add_language, changes, problem):
    found = catalogues.problems(add_language("de", GOOD | changes), GOOD)
    assert [it.partition(":")[0] for it in found] == ([problem] if problem else [])


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('msgid "{name} left."', '#, fuzzy\nmsgid "{name} left."', "fuzzy"),
        ("(n != 1)", "(n > 2)", "wrong Plural-Forms"),
        ("X-Language-Name", "X-Other", "the header lacks"),
    ],
)
def test_a_bad_flag_or_header_is_found(add_language, old, new, problem):
    file = add_language("de", GOOD)
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    (found,) = catalogues.problems(file, GOOD)
    assert found.startswith(problem)


def test_an_update_loses_no_translation_and_names_files_without_lines(add_language):
    file, hello = add_language("de", GOOD), Key("Hello.")
    messages = {LEFT: Uses({"a.py"}, {"Of a player."}), hello: Uses()}
    catalogues.update(file, messages)
    assert '#. Of a player.\n#: a.py\nmsgid "{name} left."\nmsgstr "{name} ist weg."' in file.read_text(
        "utf-8"
    )
    assert catalogues.problems(file, messages) == [f"stale: {CARDS.message!r}", "missing: 'Hello.'"]
    catalogues.update(file, dict.fromkeys(GOOD, Uses()))
    assert catalogues.problems(file, GOOD) == []
    assert len(polib.pofile(str(file))) == 2


def test_messages_are_found_with_their_comments():
    found = Source(
        {
            "a.py": """
# Translators: a greeting,
# and a warm one.
HELLO = mark("Hello.")
def f(scene):
    print(f"{tr(HELLO)} {trc('pile', 'empty')}")
    return scene.tr_for(0, "You: {n}", "{name}: {n}", n=trn("a", "b", 2))
"""
        }
    )
    assert found.faults == []
    assert {key: uses.comments for key, uses in found.messages.items()} == {
        Key("Hello."): {"a greeting, and a warm one."},
        Key("empty", "pile"): set(),
        Key("You: {n}"): set(),
        Key("{name}: {n}"): set(),
        Key("a", plural="b"): set(),
    }


@pytest.mark.parametrize(
    "call",
    [
        'tr(f"Hello {name}.")',
        'tr("Hello " + name)',
        'tr("Yes" if sure else "No")',
        "tr(PLAIN)",
        "tr(words.PLAIN[0])",
        'tr("Hello {name}.")',
        'tr("Hello {person.name}.", person=person)',
        "trn(one, many, 2)",
        "mark(name)",
    ],
)
def test_a_message_that_cannot_be_translated_is_found(call):
    assert len(Source({"a.py": f'PLAIN = "Hello."\n{call}'}).faults) == 1
