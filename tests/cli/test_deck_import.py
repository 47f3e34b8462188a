import json
import sys

import pytest
from click.testing import CliRunner

from kitchen_tui import games
from kitchen_tui.cli import kitchen
from kitchen_tui.games import playtest
from kitchen_tui.table.storage import decks
from tests.support.processes import KITCHEN
from tests.support.recipes import FAMILY, write_notes
from tests.support.terminal import Terminal


@pytest.fixture
def kitchen_deck(monkeypatch, tmp_path):
    """The command in this process, with few games, beside a folder of recipes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(playtest, "GAMES", 3)
    write_notes(tmp_path / "notes", FAMILY | {"[b]Brine": ["salt", "water"]})
    (tmp_path / "notes" / "photo.png").write_bytes(b"\x89PNG")
    return lambda *args: CliRunner().invoke(kitchen, ["deck", *args], catch_exceptions=False)


@pytest.mark.parametrize("game", games.NAMES)
def test_the_report_says_what_was_guessed_and_the_deck_is_in_the_lobby(kitchen_deck, game):
    said = " ".join(kitchen_deck("import", game, "ours.toml", "notes").stdout.split())
    for words in (
        '"The Best Ever Slow Cooker Beef Stew" is now',
        "Foods that Kitchen does not know - sumac",
        "Added from Kitchen's own dishes",
        "[b]Brine: Kitchen knows fewer than two",
        "photo.png: Kitchen cannot read this kind",
        "for playing, not for cooking",
        "Wrote ours.toml, with 6 of your 7 recipes.",
        "makes a good game",
    ):
        assert words in said
    assert decks.choices(game)[-1].name == "Ours"


def test_json_has_what_was_read_used_and_skipped(kitchen_deck):
    report = json.loads(kitchen_deck("import", "rummy", "ours.toml", "notes", "--json").stdout)
    assert {it["title"]: it["lines"] for it in report["read"][:6]} == FAMILY
    assert report["read"][0]["source"].endswith("000.md")
    assert (report["ok"], report["used"], report["unknown"]) == (True, list(FAMILY), ["sumac"])
    assert [sorted(it) for it in report["skipped"]] == [["reason", "source"], ["reason", "title"]]


def test_nothing_is_overwritten(kitchen_deck, tmp_path):
    (tmp_path / "ours.toml").write_text("mine")
    result = kitchen_deck("import", "rummy", "ours.toml", "notes")
    assert (result.exit_code, (tmp_path / "ours.toml").read_text()) == (1, "mine")


def test_with_no_recipe_nothing_is_written(kitchen_deck, tmp_path):
    result = kitchen_deck("import", "rummy", "ours.toml", "https://example.invalid/soup", "notes/006.md")
    assert (result.exit_code, (tmp_path / "ours.toml").exists()) == (1, False)
    assert "fetches nothing" in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", b"# Soup\n- 2 leeks"),
        ("a.md", b'+++\ntitle = "Soup"\n+++\n- 2 leeks'),
        ("a.txt", "Crêpes\n2 eggs".encode("cp1252")),
        ("a.html", b'<a\nhref="x">' * 50_000),
        ("a.paprikarecipes", b"PK\x03\x04"),
        ("notes", None),
    ],
    ids=range(6),
)
def test_check_points_recipes_to_import(kitchen_deck, tmp_path, name, content):
    if content:
        (tmp_path / name).write_bytes(content)
    result = kitchen_deck("check", name)
    assert (result.exit_code, result.stderr.count("kitchen deck import")) == (1, 1)


def test_many_files_show_progress(tmp_path):
    command = [
        *KITCHEN,
        "deck",
        "import",
        "rummy",
        tmp_path / "a.toml",
        write_notes(tmp_path / "notes", 12),
        "--json",
    ]
    with Terminal(list(map(str, command)), {"KITCHEN_HOME": tmp_path}, size=(200, 80)) as terminal:
        terminal.wait_for("Reading  [####")


def test_notes_are_read_without_the_library_for_pages(kitchen_deck, monkeypatch):
    monkeypatch.setitem(sys.modules, "recipe_scrapers", None)
    assert kitchen_deck("import", "rummy", "ours.toml", "notes", "--json").exit_code == 0
