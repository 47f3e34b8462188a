"""A real process on a pseudo-terminal, with its screen kept by pyte."""

import codecs
import os
import select
import signal
import struct
import subprocess
import sys
import time

import pyte
import pytest

from kitchen_tui.present.presses import SEEN

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

KITCHEN = [sys.executable, "-m", "kitchen_tui"]
UP, DOWN, RIGHT, LEFT, ENTER, TAB = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\t"


def _run_in_the_foreground():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run that is in the background ignores it


class Terminal:
    def __init__(self, argv, env=None, size=(80, 24), cwd=None):
        """`env` is added to our own; a value of None takes a variable away."""
        if sys.platform == "win32":
            pytest.skip("Windows has no POSIX pseudo-terminals")
        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.fd, theirs = pty.openpty()
        self.resize(*size)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        unset = dict.fromkeys(["NO_COLOR", "LC_ALL"])
        merged = os.environ | usual | unset | (env or {})
        self.process = subprocess.Popen(
            [str(word) for word in argv],
            env={key: str(value) for key, value in merged.items() if value is not None},
            cwd=cwd,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            preexec_fn=_run_in_the_foreground,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    @property
    def lines(self):
        # Not `screen.display`, which trips over the second half of an overwritten wide character.
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def send(self, keys):
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)

    def resize(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(rows, columns)

    def choose(self, keys):
        """Send them as someone would who has read the screen. Any sooner, and they would not count."""
        deadline = time.monotonic() + SEEN
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
        self.send(keys)

    def read(self, timeout=0.05):
        """Take in what the process has written, waiting up to `timeout` for it. Returns those bytes."""
        data = b""
        while len(data) < 1 << 20 and select.select([self.fd], [], [], 0.003 if data else timeout)[0]:
            try:
                chunk = os.read(self.fd, 65536)
            except OSError:  # the process has closed its terminal
                chunk = b""
            if not chunk:
                time.sleep(0.01)
                break
            data += chunk
        self.output += data
        self._stream.feed(self._decoder.decode(data))
        return data

    def wait_for(self, wanted, timeout=40):
        """Wait until the screen holds some text, or until a function of the screen's text is true."""
        deadline = time.monotonic() + timeout
        while not (found := wanted(self.text) if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            self.read()
        return found

    def wait_for_exit(self, timeout=40):
        self.wait_for(lambda text: self.process.poll() is not None, timeout)
        self.read(0)
        return self.process.returncode

    def close(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None
