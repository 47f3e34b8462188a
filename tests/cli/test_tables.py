"""`serve`, `join --json` and `history` as scripts use them."""

import json
import signal
import socket
from functools import partial

import psutil
import pytest

from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY, Join, Serve, play, run
from tests.support.tools import posix_only


@pytest.mark.parametrize("options", [QUICK_COOKOFF, QUICK_RUMMY], ids=["cookoff", "rummy"])
def test_a_program_plays_a_game_and_finds_it_in_the_history(options, tmp_path):
    theirs = tmp_path / "guest"
    with (
        Serve(*options, "--bots", "normal", "--start-at", 2) as host,
        Join(host.address, "Ann", home=theirs) as ann,
    ):
        shut = dict.fromkeys(["ssh_port", "code", "web_port", "web_url"])
        assert host.seen == [{"type": "listening", "port": host.port, **shut}]
        play([ann])
        ann.expect("record")
        ann.send({"type": "start"})
        ann.expect("view", phase="playing")
        ann.process.stdin.close()
        assert ann.process.wait(30) == 0
        assert not [message for message in ann.seen if "token" in message]
    (kept,) = json.loads(run("history", "--json", env={"KITCHEN_HOME": str(theirs)}).stdout)
    assert (kept["names"], kept["finished"], kept["game"]) == (["Ann", "Basil"], True, options[1])
    newer, older = run("history").stdout.splitlines()[:2]
    assert ("unfinished" in newer, older.startswith(kept["id"])) == (True, True)


def test_a_line_that_is_no_request_gets_an_error_and_the_seat_stays():
    with Serve() as host, Join(host.address, "Ann") as ann:
        for line in [
            b"flip c4",
            b"[1]",
            b"\xff",
            b'{"a": NaN}',
            b"[" * 5000,
            b'{"a": "%s"}' % (b"x" * 300_000),
        ]:
            ann.process.stdin.write(line + b"\n")
            ann.send({"type": "chat", "text": "still here"})
            assert ann.expect("error")["code"] == "bad_request"
            ann.expect("chat")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_serve_tells_the_guests(name):
    without_nohup = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with Serve(preexec_fn=without_nohup) as host, Join(host.address, "Ann") as ann:
        ann.expect("view")
        host.process.send_signal(signal.Signals[name])
        ann.expect("bye", code="closed")
        assert (host.process.wait(30), ann.process.wait(30), host.kill()) == (0, 0, "")


def test_a_killed_client_gets_its_seat_back_and_a_frozen_one_is_seen_to_be_away():
    with Serve("--start-at", 2) as host, Join(host.address, "Ann") as ann:
        ann.expect("view")
        with Join(host.address, "Bob") as bob:
            before = bob.expect("view", phase="playing")
        with Join(host.address, "Bob") as bob:
            assert bob.expect("view") == before
            ann.expect("notice", code="back")
            psutil.Process(bob.process.pid).suspend()
            ann.expect("table", lambda table: table["people"][1]["away"])
            psutil.Process(bob.process.pid).resume()
            bob.expect("notice", code="reconnected")
            assert bob.expect("view") == before


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["join", "127.0.0.1:{closed}", "--json"], 1, "There is no table at"),
        (["join", "not an address", "--json"], 1, "is not an address"),
        (["join", "--json"], 1, "Give an address"),
        (["join", "--json", "--plain"], 2, "Choose one"),
        (["serve", "--port", "{busy}"], 1, "is in use"),
        (["host", "--plain", "--port", "{busy}"], 1, "is in use"),
        (["serve", "--set", "target=99"], 1, "from 5 to 20"),
        (["serve", "--set", "target"], 2, "KEY=VALUE"),
        (["serve", "--bots", "genius"], 2, "easy, normal, hard"),
        (["serve", "--bot-delay", "nan"], 2, "seconds"),
        (["serve", "--game", "rummy", "--set", "recipes=3", "--start-at", "4"], 1, "between 5 and 16"),
        (["serve", "--deck", "nowhere.toml"], 1, "no such file"),
        (["serve", "--resume"], 1, "no unfinished game"),
        (["replay", "beef", "--plain"], 1, "kitchen history"),
        (["host"], 1, "needs a terminal"),
    ],
)
def test_bad_input_gets_a_sentence_and_no_traceback(args, status, says):
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ports = {"busy": busy.getsockname()[1], "closed": closed.getsockname()[1]}
        done = run(*(arg.format(**ports) for arg in args), input="")
    assert (done.returncode, done.stdout) == (status, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr


def test_the_first_name_given_is_remembered():
    run("host", "--plain", "--port", 0, "--name", "Zed", input="")
    assert "Zed's table" in run("host", "--plain", "--port", 0, input="").stdout
