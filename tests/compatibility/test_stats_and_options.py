"""The record from the first release's games, and remembered options as they were first stored."""

import json
import shutil

from click.testing import CliRunner

from kitchen_tui.cli import kitchen
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.last_options import GameOptions, LastOptions
from tests.compatibility.test_released import HERE


def test_the_first_releases_games_count(home):
    assert CliRunner().invoke(kitchen, ["stats", "--json"]).output == "[]\n"
    shutil.copytree(HERE / "format1", home, dirs_exist_ok=True)
    (ann,) = json.loads(CliRunner().invoke(kitchen, ["stats", "--json"]).output)
    assert ann.items() >= {"name": "Ann", "games": 2, "wins": 0, "streak": 0, "best_streak": 0}.items()
    assert ann["by_game"] == {"cookoff": {"games": 1, "wins": 0}, "rummy": {"games": 1, "wins": 0}}
    assert ann["bots"] == {"Basil": {"games": 2, "wins": 0, "losses": 2}}
    assert "Ann: 0 wins in 2 games" in CliRunner().invoke(kitchen, ["stats"]).output


def test_the_first_releases_games_fill_the_cookbook(home):
    shutil.copytree(HERE / "format1", home, dirs_exist_ok=True)
    before = (home / "games.sqlite3").read_bytes()
    (ann,) = json.loads(CliRunner().invoke(kitchen, ["stats", "--json"]).output)
    assert ann["against"]["rummy"] == {"bots": {"won": 0, "lost": 1, "drawn": 0}}
    cooked = {it["deck"]: it["cooked"] for it in ann["cookbook"] if it["cooked"]}
    assert cooked == {"Bakery": {"Brioche": 1}, "Diner": {"Mac and Cheese": 1}}
    assert (home / "games.sqlite3").read_bytes() == before


def test_a_browsers_games_and_the_cache_of_results_still_open(home):
    shutil.copytree(HERE / "format1_guests", home, dirs_exist_ok=True)
    cached = LocalServices().guests_progress("web:phone", "Bob")
    assert cached.stats.games == 1
    assert any(chapter.cooked for chapter in cached.cookbook())
    (home / "results.json").unlink()
    assert LocalServices().guests_progress("web:phone", "Bob") == cached


def test_remembered_options_still_open(home):
    shutil.copytree(HERE / "options1", home, dirs_exist_ok=True)
    games = {"cookoff": GameOptions("diner", {"target": "8"})}
    assert LastOptions.load("network") == LastOptions("network", games, 30, "brisk")
