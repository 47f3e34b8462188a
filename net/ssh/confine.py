"""What a guest's process does to itself before it reads a key."""

import fcntl
import os
import resource
import signal
import sys
import termios
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.link", "os.symlink", "os.truncate"}
_FORBIDDEN = {
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"),
    *("socket.bind", "socket.connect", "socket.sendto", "sqlite3.connect", "webbrowser.open"),
}


def confine() -> None:
    """Tie this process's life to the door's, and take away what a guest has no use for."""
    # With a controlling terminal we get SIGHUP when the host dies, even by kill -9. The door cannot
    # arrange that for us: running Python between fork and exec is not safe in a process with threads.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # a host under nohup passes on that it is ignored
    signal.signal(signal.SIGINT, signal.default_int_handler)
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.addaudithook(_guard)


def _guard(event: str, details: tuple[Any, ...]) -> None:
    """The screens offer a guest none of this. Should one ever slip, it fails here."""
    if event in _FORBIDDEN or (
        (event in _CHANGES or (event == "open" and details[2] & _WRITING)) and not _harmless(details[0])
    ):
        raise PermissionError("An SSH guest cannot do that.")


def _harmless(target: object) -> bool:
    # Without Python's cache, every guest of a fresh install would wait for Textual to be compiled.
    return isinstance(target, int) or target == os.devnull or "/__pycache__" in str(target)
