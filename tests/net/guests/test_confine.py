import os
import subprocess
import sys

import pytest

SCRIPT = """
import asyncio, os, socket, subprocess, webbrowser
from net.guests.confine import confine
confine()
asyncio.run(asyncio.sleep(0))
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
        "socket.socket().bind(('127.0.0.1', 0))",
        "socket.socket().connect(('127.0.0.1', 0))",
        "webbrowser.GenericBrowser('true').open('old')",
    ],
)
def test_a_confined_process_changes_nothing_and_reaches_nothing(tmp_path, attempt):
    (tmp_path / "old").touch()
    command = [sys.executable, "-c", SCRIPT.format(attempt)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    said = subprocess.check_output(command, cwd=tmp_path, text=True, env=env)
    assert said == "A guest cannot do that.\n"
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
