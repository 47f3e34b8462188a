"""What a host's process must survive or obey. Resets and Ctrl+C go wrong on Windows's usual event loop."""

import re
import socket
import struct
import subprocess
import sys

import pytest

from tests.support.processes import Join, Serve

# A console's Ctrl+C reaches a Windows program on a thread of its own, as this one does.
KITCHEN_WITH_CTRL_C = """if True:
    import pathlib, signal, sys, threading, time
    from kitchen_tui.cli import main

    def press(trigger):
        while not trigger.exists():
            time.sleep(0.05)
        time.sleep(1)  # the fault needs an event loop with nothing left to do
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    threading.Thread(target=press, args=[pathlib.Path(sys.argv.pop(1))], daemon=True).start()
    main()
"""


@pytest.fixture(params=["serve", "host --plain --name Ann"])
def host(request, tmp_path):
    argv = [
        sys.executable,
        "-c",
        KITCHEN_WITH_CTRL_C,
        tmp_path / "ctrl-c",
        *request.param.split(),
        "--port",
        "0",
    ]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.port = next(
                int(found[1]) for line in process.stdout if (found := re.search(rb"127\.0\.0\.1:(\d+)", line))
            )
            yield process
        finally:
            process.kill()


def test_connections_that_are_reset_at_once_do_not_stop_it_accepting(host):
    linger_not = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(40):
        with socket.create_connection(("127.0.0.1", host.port)) as sock:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger_not)
    with Join(f"127.0.0.1:{host.port}", "Bob") as bob:
        assert "Bob" in [person["name"] for person in bob.expect("table")["people"]]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, other tests send the real signal")
def test_ctrl_c_ends_an_idle_host(host, tmp_path):
    (tmp_path / "ctrl-c").touch()
    assert host.wait(30) == 0


@pytest.mark.parametrize(
    ("door", "library"), [("ssh", "asyncssh"), ("web", "aiohttp"), ("web", "markdown_it")]
)
def test_a_door_whose_library_does_not_load_says_so_and_the_table_carries_on(door, library):
    program = f"import sys; sys.modules[{library!r}] = None; from kitchen_tui.cli import main; main()"
    with Serve(f"--{door}-port", free_port(), kitchen=[sys.executable, "-c", program]) as host:
        with Join(host.address, "Ann") as ann:
            assert ann.expect("table")["invite"][f"{door}_port"] is None
        assert re.search(f"door cannot open, .*{library}", host.kill())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as sock:
        return sock.getsockname()[1]
