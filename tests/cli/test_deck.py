import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from kitchen_tui import games
from kitchen_tui.cli import deck
from kitchen_tui.games import playtest
from kitchen_tui.table.storage import decks
from tests.support.decks import at_the_limits, rummy
from tests.support.processes import KITCHEN, Join, Serve, run
from tests.support.terminal import Terminal


@pytest.fixture
def kitchen_deck(monkeypatch, tmp_path):
    """The command in this process, with few games."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(playtest, "GAMES", 3)
    return lambda *args: CliRunner().invoke(deck.command, args, catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ours.toml"


@pytest.mark.parametrize("game", games.NAMES)
def test_a_new_deck_is_in_the_lobby_and_passes_its_check(kitchen_deck, game):
    quoted = '"sunday dinners.toml"' if sys.platform == "win32" else "'sunday dinners.toml'"
    assert f"kitchen deck check {quoted}" in kitchen_deck("new", game, "sunday dinners.toml").stdout
    assert decks.choices(game)[-1].name == "Sunday Dinners"
    checked = kitchen_deck("check", "sunday dinners.toml")
    assert checked.exit_code == 0
    assert "Worked out for you" in checked.stdout


def test_new_never_overwrites(file):
    file.write_text("mine")
    result = run("deck", "new", "rummy", file)
    assert (result.returncode, file.read_text()) == (1, "mine")
    assert "already there" in result.stderr


def test_new_names_the_game_that_was_meant(kitchen_deck, file):
    result = kitchen_deck("new", "rumy", file.name)
    assert (result.exit_code, file.exists()) == (2, False)
    assert 'Did you mean "rummy"?' in result.stderr


def test_json_has_the_recipes_and_the_play_test(kitchen_deck):
    report = json.loads(kitchen_deck("check", "bakery", "--json").stdout)
    assert (report["ok"], report["problems"], report["max_players"]) == (True, [], 6)
    assert report["recipes"][1] == {
        "name": "Custard",
        "corner": 4,
        "needs": ["2 cups Milk (2)", "2 Eggs (1)", "1/2 cup Sugar (1)"],
    }
    assert [(test["players"], len(test["wins"])) for test in report["play_tests"]] == [(2, 2), (4, 4)]


@pytest.mark.parametrize(
    ("case", "verdict"), [("verdict", "could be better"), ("split", "Check that the points above")]
)
def test_the_verdict_follows_the_findings(kitchen_deck, monkeypatch, case, verdict):
    monkeypatch.setattr(playtest, "findings", lambda tables: [])  # three games' luck must not decide it
    said = kitchen_deck("check", str(Path(__file__).parents[1] / f"games/decks/cases/{case}.toml")).stdout
    assert verdict in said
    assert "makes a good game" not in said


def test_a_good_game_is_not_promised_to_a_table_with_a_warning(kitchen_deck, monkeypatch):
    monkeypatch.setattr(playtest, "findings", lambda tables: [])
    kitchen_deck("new", "cookoff", "ours.toml")
    said = kitchen_deck("check", "ours.toml").stdout
    assert "one of 5 chefs" in said
    assert "makes a good game for 2 to 4 players" in said


def test_checking_and_hosting_a_bad_deck_give_the_same_list(kitchen_deck, file):
    file.write_bytes(rummy({"Milk": "1,500"}, {"Salt": "a pinch"}, wildcrads=2))
    as_json = kitchen_deck("check", str(file), "--json")
    report = json.loads(as_json.stdout)
    assert (as_json.exit_code, report["ok"], len(report["problems"])) == (1, False, 3)
    checked, hosted = kitchen_deck("check", str(file)), run("serve", "--deck", file, "--port", 0)
    assert (checked.exit_code, hosted.returncode) == (1, 1)
    assert checked.stderr in hosted.stderr
    assert all(problem in hosted.stderr for problem in report["problems"])
    assert len(decks.choices("rummy")) == 2


@pytest.mark.parametrize(("language", "name"), [("C.UTF-8", "[/] Crêpe :egg:"), ("C", "[/] Crepe :egg:")])
def test_a_terminal_shows_the_cards_as_text_and_a_progress_bar(file, language, name):
    file.write_bytes(rummy().replace(b"Fried Egg", "[/] Crêpe :egg:".encode()))
    with Terminal([*KITCHEN, "deck", "check", str(file)], env={"LC_ALL": language}, size=(80, 50)) as screen:
        screen.wait_for("To play it")
        assert name in screen.text
        assert "100%" in screen.text.partition("Bots are playing")[2].splitlines()[0]
        assert screen.text.isascii() == (language == "C")


@pytest.mark.parametrize("game", games.NAMES)
def test_a_deck_at_the_limits_can_be_hosted_and_joined(file, tmp_path, game):
    file.write_bytes(at_the_limits(game))
    with (
        Serve("--deck", file, "--bots", "normal", "--bot-delay", 0, "--start-at", 2) as table,
        Join(table.address, "Ann", home=tmp_path / "guest") as guest,
    ):
        assert len(guest.expect("deck")["deck"]["recipes"]) == 200
        guest.expect("view", lambda view: view["legal"], phase="playing")
    assert decks.choices(game)[-1].name == "Ours"
