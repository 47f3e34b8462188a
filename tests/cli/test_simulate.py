import json
import sys

import pytest
from click.testing import CliRunner

from kitchen_tui.cli.simulate import command, histogram, margin
from net.errors import Refusal
from tests.support.terminal import Terminal


def run(words):
    return CliRunner().invoke(command, words.split())


def test_json_has_the_wins_in_the_order_of_the_bots_and_a_seed_repeats_it():
    words = "--game cookoff --bots easy,hard,easy --games 20 --seed 7 --json"
    result = run(words)
    report = json.loads(result.stdout)
    assert list(report) == ["games", "wins", "median_turns", "stalled"]
    assert (report["games"], sum(report["wins"]), result.stderr) == (20, 20, "")
    assert report["wins"][1] > report["wins"][0] + report["wins"][2]
    assert run(words).stdout == result.stdout != run(words.replace("7", "8")).stdout


def test_options_and_decks_are_used():
    def turns(words):
        return json.loads(run(f"--bots normal,normal --games 5 --seed 1 --json {words}").stdout)[
            "median_turns"
        ]

    assert turns("--deck bakery --set recipes=3") < turns("--deck bakery") == turns("--game rummy")


def test_the_report_is_narrow_ascii_with_margins_and_a_histogram():
    report = run("--game rummy --bots Hard,easy --games 10 --seed é").stdout
    assert report.isascii()
    assert max(map(len, report.splitlines())) < 80
    assert report.count("+/-") == 2
    rows = report.split("\n\n")[2].splitlines()[1:]
    assert sum(int(row.split()[1]) for row in rows) == 10


def test_the_histogram_keeps_empty_rows():
    assert [row.split()[:2] for row in histogram([7, 7, 9])] == [["7", "2"], ["8", "0"], ["9", "1"]]
    assert [row.split()[0] for row in histogram([1, 20])][::9] == ["1-2", "19-20"]


def test_the_margin():
    assert margin(500, 1000) == pytest.approx(0.031, abs=0.0005)
    assert margin(10, 10) > 0.1


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("--game rummy --bots hard", "List 2 to 6 bots"),
        ("--game rummy --bots hard,expert", "easy, normal, hard"),
        ("--bots easy,easy", "--game cookoff or --game rummy"),
        ("--game rummy --bots easy,easy --games 0", "--games"),
        ("--game rummy --bots easy,easy --set recipes", "KEY=VALUE"),
        ("--game cookoff --bots easy,easy --set target=99", "from 5 to 20"),
    ],
)
def test_a_wrong_call_says_what_to_do(words, advice):
    result = run(words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert advice in result.stderr


def test_a_game_that_cannot_be_dealt_is_refused():
    error = run("--game rummy --bots easy,easy,easy --set recipes=3").exception
    assert isinstance(error, Refusal)
    assert "between 4 and 16" in str(error)


def test_a_terminal_gets_a_progress_bar():
    words = "simulate --game cookoff --bots easy,easy --games 5"
    with Terminal([sys.executable, "-m", "kitchen_tui", *words.split()]) as terminal:
        terminal.wait_for("stall rule")
        assert "100%" in terminal.text
