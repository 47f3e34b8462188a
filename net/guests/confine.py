"""What a guest's process gives up before it reads a key."""

import os
import socket
import sys
from pathlib import PurePath
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.link", "os.symlink", "os.truncate"}
_FORBIDDEN = {
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile", "os.system"),
    *("subprocess.Popen", "_winapi.CreateProcess", "sqlite3.connect", "webbrowser.open"),
    *("socket.bind", "socket.connect", "socket.sendto"),
}


def confine() -> None:
    """Forbid writing files, starting programs and opening connections, for the rest of this process."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.addaudithook(_guard)


def _guard(event: str, details: tuple[Any, ...]) -> None:
    """The screens offer a guest none of this. Should one ever slip, it fails here."""
    writes = event in _CHANGES or (event == "open" and details[2] & _WRITING)
    if writes and not _harmless(details[0]):
        raise PermissionError("A guest cannot do that.")
    # On Windows every event loop needs a socket pair, which Python makes by connecting to itself.
    if event in _FORBIDDEN and sys._getframe(1).f_code is not socket.socketpair.__code__:
        raise PermissionError("A guest cannot do that.")


def _harmless(target: object) -> bool:
    # Without Python's cache, every guest of a fresh install would wait for Textual to be compiled.
    return isinstance(target, int) or target == os.devnull or "__pycache__" in PurePath(str(target)).parts
