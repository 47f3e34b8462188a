import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kitchen_tui.cli import kitchen
from kitchen_tui.cli.services import LocalServices


@pytest.fixture
def finished(home):
    """The games that the first release saved."""
    shutil.copytree(Path(__file__).parents[1] / "compatibility" / "format1", home)
    return [game for game in LocalServices().saved_games() if game.finished]


def run(*words):
    return CliRunner().invoke(kitchen, words)


def test_json_has_every_moment_in_english_and_the_latest_game_is_the_default(finished):
    for game in finished:
        moments = json.loads(run("review", game.id, "--json").stdout)
        assert {moment["seat"] for moment in moments} == {*range(len(game.names))}
        assert "best_move" in [moment["kind"] for moment in moments]
        for moment in moments:
            assert list(moment) == ["step", "seat", "kind", "text", "moves"]
            assert 0 <= moment["step"] <= game.moves
            assert game.names[moment["seat"]] in moment["text"]
    assert run("review", "--json", "--lang", "es").stdout == run("review", finished[0].id, "--json").stdout


def test_with_no_terminal_it_is_printed(finished):
    assert run("review").stdout.startswith("Review for Ann.\n")
    assert run("review", "--plain").stdout == run("review").stdout != run("review", "--lang", "es").stdout


def test_a_game_that_is_not_over_keeps_its_secrets(finished):
    unfinished = next(game for game in LocalServices().saved_games() if not game.finished)
    result = run("review", unfinished.id, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "still secret" in result.stderr


def test_with_no_games_it_says_so():
    result = run("review", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no finished game" in result.stderr
