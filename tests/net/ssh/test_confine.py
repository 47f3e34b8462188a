import subprocess
import sys

import pytest

pytest.importorskip("termios")

SCRIPT = """
import os, pathlib, socket, subprocess, webbrowser
os.dup2(os.openpty()[1], 0)
from net.ssh.confine import confine
confine()
try:
    {}
except PermissionError as error:
    print(error)
"""


@pytest.mark.parametrize(
    "attempt",
    [
        "open('new', 'w')",
        "open('old', 'a')",
        "os.mkdir('new')",
        "os.remove('old')",
        "subprocess.run(['touch', 'new'])",
        "socket.socket(socket.AF_UNIX).bind('new')",
        "socket.socket(socket.AF_UNIX).connect('old')",
        "webbrowser.GenericBrowser('true').open('old')",
    ],
)
def test_a_confined_process_changes_nothing_and_reaches_nothing(tmp_path, attempt):
    (tmp_path / "old").touch()
    command = [sys.executable, "-c", SCRIPT.format(attempt)]
    said = subprocess.check_output(command, cwd=tmp_path, text=True, start_new_session=True)
    assert said == "An SSH guest cannot do that.\n"
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
