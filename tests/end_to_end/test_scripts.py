"""Text in many scripts, pasted into the real app in a real tmux, which has its own idea of their widths."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kitchen_tui.ui.terminal.theme import Theme
from tests.support.terminal import KITCHEN
from tests.support.tools import require

LINES = (Path(__file__).parents[1] / "cases" / "text.txt").read_text(encoding="utf-8").splitlines()

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is sure to have C.UTF-8 for tmux")


class Tmux:
    def __init__(self, socket):
        self._command = ["tmux", "-u", "-f", os.devnull, "-S", str(socket)]

    def run(self, *words):
        env = os.environ | {"LC_ALL": "C.UTF-8"}
        return subprocess.check_output([*self._command, *words], env=env, encoding="utf-8")

    def wait_for(self, *texts):
        """Spaces do not count: a word may be given more room than tmux uses."""
        deadline = time.monotonic() + 30
        while True:
            screen = self.run("capture-pane", "-p")
            if all(text.replace(" ", "") in screen.replace(" ", "") for text in texts):
                return screen
            assert time.monotonic() < deadline, f"never saw {texts!r} on:\n{screen}"
            time.sleep(0.05)


@pytest.fixture
def tmux(tmp_path_factory):
    require(shutil.which("tmux"), "tmux is not installed")
    server = Tmux(tmp_path_factory.mktemp("tmux") / "socket")
    yield server
    server.run("kill-server")


@pytest.mark.parametrize(("locale", "theme"), [("xx_XX.UTF-8", Theme()), ("C", Theme(ascii=True))])
def test_every_line_shows_whole_in_the_chat(tmux, locale, theme):
    host = ["env", f"LC_ALL={locale}", *KITCHEN, "host", "--name", "दोस्तों", "--port", "0"]
    tmux.run("new-session", "-d", "-x", "150", "-y", "50", shlex.join(host))
    tmux.wait_for("127.0.0.1")
    for line in LINES:
        tmux.run("send-keys", "/")
        tmux.wait_for("Say:")
        tmux.run("set-buffer", f"<{line}>")
        tmux.run("paste-buffer", "-p")
        tmux.wait_for(theme.spell(f"<{line}>"))  # in the field
        tmux.run("send-keys", "Enter")
        words = theme.spell(f"दोस्तों: <{line}>").split()
        tmux.wait_for(" ".join(words[:2]), *words[2:])  # in the chat, where it may wrap


def test_the_line_mode_transliterates_on_an_ascii_stream():
    program = "from kitchen_tui.ui.plain.console import say; say('Stra\\xdfe \\u0141\\xf3d\\u017a')"
    said = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert said == b"Strasse Lodz\n"
