"""A small guest process. It reports on its world, and does what each typed line says."""

import os
import signal
import socket
import sys
import tty

from net.ssh.confine import confine

confine()
link = socket.socket(fileno=int(sys.argv[2]))
if "--plain" not in sys.argv:
    print("\x1b[?1049h\x1b[?1000h", end="")
    tty.setcbreak(0)


def size(*_):
    os.write(1, "size {}x{}.\n".format(*os.get_terminal_size()).encode())


signal.signal(signal.SIGWINCH, size)
size()
print("environment", *(f"{name}={value}" for name, value in os.environ.items()))
print(f"pid {os.getpid()} ready", *sys.argv[3:], flush=True)
for raw in sys.stdin.buffer:
    line = raw.decode().strip()  # strictly, as Textual does
    if line == "quit":
        print("\x1b[?1000l\x1b[?1049lGoodbye.")
        break
    if line == "crash":
        raise RuntimeError("the secret deal")
    if line == "pour":
        for _ in range(2000):
            print("x" * 10_000)
    print("heard", ascii(line[-60:]), flush=True)
